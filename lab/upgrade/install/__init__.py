"""Puts another release onto the running nodes of a pool."""
