"""The nightly run: the catalog, the comparison of each new build with the last, and word of what is new."""
