"""Counting coups on one shoe or many. Nothing here knows of money."""
