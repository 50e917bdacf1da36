"""Scripts that run inside nodes. They need only Python 3.5 and its standard library."""
