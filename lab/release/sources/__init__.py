"""Each kind of release spec has its source here, in a file of its own."""
