"""One file per kind of release spec."""
