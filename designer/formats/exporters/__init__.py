"""Writing files for other programs, and for the players."""
