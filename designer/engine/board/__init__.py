"""A dungeon compiled for play, and its caches. Nothing here sees a `Table`."""
