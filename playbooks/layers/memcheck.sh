provide valgrind valgrind
