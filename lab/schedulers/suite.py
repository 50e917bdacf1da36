"""Defines what `compare` needs of a scheduler: what varies in its output, and how to find a user's jobs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

FIRST_JOB_ID = 710_001
"""A scenario's pool counts from here, so that an id is like no other number, and all ids are equally long."""


@dataclass(frozen=True, kw_only=True)
class SuiteProfile:
    """A profile holds all that is particular to one scheduler in a comparison. Each command is run as root."""

    first_id: str
    """This setting makes {id} the first job's id."""
    job_ids: str
    """This command prints the id of every job that $OWNER has or had."""
    waiting_jobs: str
    """This command prints the state of each job that $OWNER has in the queue, with the reason."""
    remove_jobs: str
    """This command removes the jobs of $OWNER."""
    is_idle: str
    """This command succeeds if the queue is empty, and every worker is free and in service."""
    masks: Sequence[tuple[str, str]]
    """What each pattern matches in a line or a value differs by chance, and is replaced."""
    usage_masks: Sequence[tuple[str, str]]
    """The same, for what a job or a machine has used."""
    usage: str
    """This pattern matches the names of the fields whose numbers follow from the moment."""
    by_chance: str
    """This pattern matches the names of the fields whose whole value follows from the moment or the base system."""
    passing: str
    """This pattern matches the names of the fields that are there only at times."""
    passing_text: str
    """This pattern matches the passages that are there only at times."""
    unknown_feature: str
    """This pattern matches how a tool refuses an option or a command that its release does not have."""
    ignored_feature: str = "(?!)"
    """This pattern's group finds the command that a tool says it has no use for."""
    features: Path
    """This script prints a line for each feature that the release lists: its kind, a tab, and its name."""
    empty_site: Mapping[str, str]
    """The files of a site that sets nothing."""
