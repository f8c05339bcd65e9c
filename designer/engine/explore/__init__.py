"""The round that is played between fights."""
