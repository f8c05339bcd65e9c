"""Making handouts, and showing them."""
