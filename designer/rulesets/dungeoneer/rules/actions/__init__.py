"""What figures can do, besides moving, attacking and casting."""
