"""Rehearses a site's move from one release to another."""
