"""Case files: their schema, their loading and the catalog."""
