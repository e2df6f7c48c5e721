"""These names have moved to `questions`."""

from .questions import line_paid as line_paid
