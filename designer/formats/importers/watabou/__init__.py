"""Watabou's One Page Dungeon."""
