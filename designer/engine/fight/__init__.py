"""The round that is played in a fight."""
