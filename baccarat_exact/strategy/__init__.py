"""This package solves chemin de fer and baccarat banque, where the players may choose."""
