"""This has moved to histogram.py."""

from .histogram import amount_text as amount_text
