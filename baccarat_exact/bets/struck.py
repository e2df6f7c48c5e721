"""These names have moved to `questions`."""

from .questions import award_chances as award_chances
from .questions import award_weights as award_weights
from .questions import full_question as full_question
