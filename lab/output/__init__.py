"""Reads what a command printed: masks what always varies, and finds its fields."""
