"""Importing monsters: a table, a JSON list or stat blocks become rows, and rows become entries."""
