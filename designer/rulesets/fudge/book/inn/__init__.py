"""The inn: making, equipping and training heroes."""
