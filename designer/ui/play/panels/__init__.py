"""The panels round the map in Play."""
