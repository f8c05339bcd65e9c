"""Making events, and keeping their links sound."""
