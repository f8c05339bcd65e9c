"""What the computer chooses in Quantum Dungeons."""
