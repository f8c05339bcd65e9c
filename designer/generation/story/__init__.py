"""The story of a generated adventure: its people, puzzles and words."""
