"""Odds, paytables, prices and formulas, for one shoe or many."""
