"""Figures who are not simply enemies: where they stand, and how that changes."""
