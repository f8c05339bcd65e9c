"""Moving in a fight, running away, and going unnoticed."""
