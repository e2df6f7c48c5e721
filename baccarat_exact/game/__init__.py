"""This package holds cards, shoes, rules and the order of play, as immutable values."""
