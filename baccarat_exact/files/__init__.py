"""This package reads users' files by one grammar: headings decide, and values only validate."""
