"""The printed maps."""
