"""Many coups: money over an evening, and runs of results."""
