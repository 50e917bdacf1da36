"""Loops over trials: matrix, nightly and bisect."""
