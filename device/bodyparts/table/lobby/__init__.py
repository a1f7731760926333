"""What comes before a first roll: the lobby and the practice, played as a game of their own on a scratch journal."""
