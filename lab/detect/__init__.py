"""From log text to failures. Pure: imports neither docker nor the rest of lab."""
