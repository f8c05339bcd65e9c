"""Write mode, and the box in which all prose is edited."""
