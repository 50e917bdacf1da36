"""Text as every layer handles it: wording, markup, templates, users' patterns, secrets and stored JSON."""
