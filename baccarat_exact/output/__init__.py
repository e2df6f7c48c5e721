"""This package turns results into tables, and writes those in each format."""
