"""The stats, tables, inn and handouts of the game. None of it needs the engine."""
