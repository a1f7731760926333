"""Finds the mistakes in a game: in how it is declared, and in random play."""
