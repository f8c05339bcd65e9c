"""What the editor, the inn and the print kit need of D8 Dungeoneering."""
