"""Paper, pages, columns and lines of type."""
