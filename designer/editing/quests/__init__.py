"""Editing what the party comes for and what it finds: goals and handouts."""
