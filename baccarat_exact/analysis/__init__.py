"""This package works out the odds, paytables and payouts of bets, on one shoe or many."""
