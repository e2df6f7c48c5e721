"""This has moved to summary.py."""

from .summary import FIGURES as FIGURES
