"""Logs from anywhere: what died, whether it is known, and a bundle for the maintainers."""
