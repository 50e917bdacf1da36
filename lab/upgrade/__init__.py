"""Rehearses a site's upgrade from one release to another. It is recorded first, and judged afterwards."""
