"""Bets: their conditions, their paytables, and the deals that meet each line."""
