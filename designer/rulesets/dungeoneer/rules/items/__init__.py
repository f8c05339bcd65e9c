"""Items and treasure."""
