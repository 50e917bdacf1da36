"""Packs what a maintainer needs, without what a site must keep to itself."""
