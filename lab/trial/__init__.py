"""Drives a live pool through a case, and records everything in a run folder."""
