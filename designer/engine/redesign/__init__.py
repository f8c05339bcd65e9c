"""Taking a change to the design into a game that is under way."""
