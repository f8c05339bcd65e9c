"""The Overfiend's pages: the room key, the roster and the one-page dungeon."""
