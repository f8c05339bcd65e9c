"""How Quantum Dungeons is played."""
