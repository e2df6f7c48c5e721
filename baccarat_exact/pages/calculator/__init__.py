"""The calculator: one page that evaluates compiled bets in a browser."""
