"""This package defines bets and their paytables, and computes the odds of each bet."""
