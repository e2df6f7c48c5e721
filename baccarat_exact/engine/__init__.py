"""This package counts the ways that a coup can be dealt from a shoe. It ignores payouts."""
