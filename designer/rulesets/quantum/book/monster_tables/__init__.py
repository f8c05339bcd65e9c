"""Reading the monsters of old-school and d20 books as this game's stats."""
