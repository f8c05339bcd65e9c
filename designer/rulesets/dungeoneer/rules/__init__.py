"""How the game is played."""
