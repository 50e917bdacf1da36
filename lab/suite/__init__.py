"""Runs the scenarios of `features/` on two sides, until `lab.compare` has enough to decide."""
