"""Collects a live site, for a rehearsal."""
