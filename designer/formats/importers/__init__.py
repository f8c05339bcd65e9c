"""Reading other programs' maps, text sketches and pictures."""
