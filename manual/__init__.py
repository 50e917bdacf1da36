"""Builds the manual's site: the hooks that mkdocs.yml names, and the reference pages that come from the code."""
