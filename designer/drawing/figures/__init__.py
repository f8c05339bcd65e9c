"""Heroes, monsters, items and spells, as scenes."""
