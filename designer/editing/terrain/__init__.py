"""What brushes, fills and rooms make of the ground that they cover."""
