"""This name has moved to `paytable`."""

from .paytable import dead_lines as dead_lines
