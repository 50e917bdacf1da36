"""What runs inside a node, and where it lies there."""
