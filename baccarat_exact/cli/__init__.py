"""The command line has a thin module for each command, and is the only place that prints."""
