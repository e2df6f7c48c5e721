"""This package compares the odds of bets across shoes, payouts and rules."""
