"""Judges the record of a rehearsal. These are pure functions of its run folder."""
