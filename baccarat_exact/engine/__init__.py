"""This package counts the coups of one shoe or many, and knows nothing of money."""
