"""Exercises a pool and a site's files, and returns what was seen for the record."""
