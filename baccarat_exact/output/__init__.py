"""This package writes results as tables, in text, CSV, JSON, Markdown, LaTeX, HTML or xlsx."""
