"""Defines a failure: what it is, how it is put into words, and what makes it a particular bug."""
