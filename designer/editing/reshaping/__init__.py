"""Changing your mind: resizing rooms and things, and moving rooms with their corridors."""
