"""The map in Play: what it shows, and what a click on it means."""
