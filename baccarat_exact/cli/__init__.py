"""The command line: a thin module for each command, and the only place that prints."""
