"""Dungeon Scrawl's own `.ds` files, in their current form and their old one."""
