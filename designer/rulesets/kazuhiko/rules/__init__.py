"""How Kazuhiko’s Dungeon Generator is played."""
