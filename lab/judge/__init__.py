"""Turns what the checkers find into the verdict on a trial, and on a series of trials."""
