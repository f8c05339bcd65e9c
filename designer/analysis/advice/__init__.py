"""Finding edits that bring a dungeon to a difficulty."""
