"""Leaving a dungeon, knowing it again, and going back to it."""
