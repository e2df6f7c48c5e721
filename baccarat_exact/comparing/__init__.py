"""Shoes and payouts side by side: a view of the compiled bets."""
