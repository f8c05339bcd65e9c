"""The parts of the ground: its textures, crossings, heights, streams and ruined walls."""
