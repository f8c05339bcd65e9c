"""What the computer chooses in a fight."""
