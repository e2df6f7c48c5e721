"""This package finds the best drawing strategies in chemin de fer and baccarat banque."""
