"""Playing many delves, and adding up how they went."""
