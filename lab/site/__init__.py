"""A site's own configuration, made fit for the lab."""
