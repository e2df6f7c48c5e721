"""The calculator is one page that evaluates compiled bets in a browser."""
