"""What the editor, the readers and the print kit need of a game. It never imports the engine."""
