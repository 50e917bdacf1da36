"""Keeps the cases that are known bugs, and says what they mean for a failure or a version."""
