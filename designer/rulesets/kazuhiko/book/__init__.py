"""What the editor, the inn and the print kit need of Kazuhiko’s Dungeon Generator."""
