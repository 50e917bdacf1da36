"""From a release spec to a cached image."""
