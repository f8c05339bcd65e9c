"""A level as a scene for Foundry Virtual Tabletop, which is a JSON file and a picture."""
