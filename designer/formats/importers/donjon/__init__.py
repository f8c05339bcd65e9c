"""donjon's JSON and TSV maps."""
