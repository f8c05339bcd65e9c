"""What the computer chooses in Kazuhiko’s Dungeon Generator."""
