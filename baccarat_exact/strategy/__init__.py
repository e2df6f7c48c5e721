"""Chemin de fer and baccarat banque, where the players choose."""
