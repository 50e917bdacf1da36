"""The report of a comparison. `sections` says what it has, and each other module is one format."""
