"""Turns log text into failures. It knows no container engine, and is given the schedulers' daemons as a table.

The stages are, in order:

    prefilter   picks the passages of a large log that are worth parsing
    lines       takes timestamps, quoting and other prefixes off a line
    reader      matches lines against the tables in formats/, and yields events, with their stacks
    processes   sorts the events of all logs by the process that they are about
    deaths      decides whether each process failed, and how
    failure     groups the failures that are one bug

`survey.find_failures` leads from readers to failures.
"""
