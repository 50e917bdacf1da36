"""Finds what differs between two sides, and lets a user accept it."""
