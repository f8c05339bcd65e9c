"""What each of the Overfiend's rulings does. One that is refused has changed nothing."""
