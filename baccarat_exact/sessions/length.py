"""How many coups a session or a search for runs covers."""

USUAL_COUPS = 80
"""About one shoe."""
MAX_COUPS = 10**9
