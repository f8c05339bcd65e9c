"""The state of a game, its questions, its log, and what a game must supply."""
