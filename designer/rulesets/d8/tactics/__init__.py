"""What the computer chooses in D8 Dungeoneering."""
