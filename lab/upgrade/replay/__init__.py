"""Replays a site's recorded jobs on its own machines, before and after a change."""
