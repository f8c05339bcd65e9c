"""What lies between the pointer and the tool in hand: handles, and mirror drawing."""
