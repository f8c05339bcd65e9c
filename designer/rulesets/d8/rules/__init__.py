"""How D8 Dungeoneering is played."""
