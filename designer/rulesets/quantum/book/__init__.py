"""What the editor, the inn and the print kit need of Quantum Dungeons."""
