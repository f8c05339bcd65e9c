"""Events in words, and as lines on the map."""
