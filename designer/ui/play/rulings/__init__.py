"""The Overfiend's rulings in the window: their menus and dialogs."""
