"""Turns log text into failures. It is given the schedulers' daemons and formats as a table.

The stages are, in order:

    markers     finds the places in a large log that may tell something
    prefilter   feeds the reader the passages around them
    lines       takes timestamps, quoting and other prefixes off a line
    reader      matches lines against that table, and yields events, with their stacks
    attribution finds the daemon for a line that names none
    processes   sorts the events of all logs by the process that they are about
    deaths      decides whether each process failed, and how
    failure     groups the failures that are one bug
    leftovers   explains the other alarming lines, or says that it cannot

`survey.find_failures` leads from readers to failures.
"""
