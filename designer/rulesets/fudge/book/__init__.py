"""What the editor, the inn and the print kit need. It knows nothing of the engine."""
