"""Reads logs from anywhere, and says what died in them and whether that is a known bug."""
