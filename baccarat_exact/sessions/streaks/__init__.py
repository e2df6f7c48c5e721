"""Runs of Bankers and Players: their chances, and those of a log."""
