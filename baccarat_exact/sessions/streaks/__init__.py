"""This package finds the chances of runs of Bankers and Players, and counts the runs in a log."""
