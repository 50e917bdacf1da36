"""Adapts a site's own configuration to the lab."""
