"""Turns a release spec into a cached image."""
