"""What the computer chooses, for either side."""
