"""What the computer chooses. Nothing here changes the table."""
