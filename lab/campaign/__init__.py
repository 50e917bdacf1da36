"""Loops over trials: matrix, nightly, bisect, upgrade and hunt."""
