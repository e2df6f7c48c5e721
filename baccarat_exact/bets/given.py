"""These names have moved to `questions`."""

from .questions import only_when as only_when
from .questions import require_possible as require_possible
