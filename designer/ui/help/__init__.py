"""The manual, read inside the app, and the About dialog."""
