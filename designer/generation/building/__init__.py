"""From an outline to a map: the shapes of rooms, their furniture, and the passages between."""
