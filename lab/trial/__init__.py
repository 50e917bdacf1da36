"""One case, run once on one release."""
