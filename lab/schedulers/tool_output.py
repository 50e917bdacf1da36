"""Defines what an admin may hand over beside config: the output of the scheduler's own tools."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from lab.errors import InputError

Subject = Literal[
    "jobs", "machines", "config", "partitions", "accounts", "qos", "priorities", "groups", "capture"
]
Fields = tuple[tuple[str, str], ...]
"""What a job asks for: each option or attribute with its value, in order of their names."""


@dataclass(frozen=True)
class ToolOutput:
    """One kind of output, and how it is recognised."""

    subject: Subject
    command: str
    patterns: Sequence[str]
    """Each of these is found in the first lines of such a file."""
    needed: str = ""
    """If it cannot be used, this is the command whose output can."""

    def fits(self, head: str) -> bool:
        """Return whether a file that begins with this text is of this kind."""
        return all(re.search(pattern, head, re.M) for pattern in self.patterns)


class Usage(NamedTuple):
    """What a job had used when it came to a good end. What is not known is 0."""

    seconds: int
    memory_mb: int = 0
    disk_kb: int = 0
    starts: int = 0
    waited_seconds: int = 0


class Request(NamedTuple):
    """What a user submits."""

    owner: str
    fields: Fields
    unsure: tuple[str, ...] = ()
    """The fields that the site may have filled in, since a record shows a job after its plugins and transforms."""


class RecordedJob(NamedTuple):
    """One job of the accounting or the history."""

    id: str
    request: Request
    usage: Usage | None
    array: str = ""
    """The array or the cluster of which it is a part, if it is."""
    task: int = 0
    in_the_queue: tuple[int, int] | None = None
    """The seconds at which it was submitted and at which it left the queue, if the record has both."""


@dataclass(frozen=True)
class Machine:
    """One of the site's machines, as its ads show it."""

    name: str
    cpus: int
    memory_mb: int
    disk_kb: int = 0
    gpus: int = 0
    attributes: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class OutputFormat:
    """Says how the output of one scheduler's tools is collected and read."""

    outputs: Sequence[ToolOutput]
    records_command: str
    read_jobs: Callable[[Iterable[str], Collection[str]], Iterator[RecordedJob]]
    """This is given a file's lines and, in lower case, the words of the site's files."""
    as_config: Callable[[Mapping[Subject, Iterable[str]]], tuple[str, str]]
    """This returns the name and the text of the config file that stands for what the daemons have shown."""
    capture: Path
    """This part of the capture script collects a live site."""
    capture_variables: Mapping[str, str]
    """These patterns tell that script what to keep, as the readers go by them."""
    read_machines: Callable[[Iterable[str]], list[Machine]] = lambda lines: []


def json_values(lines: Iterable[str], keep: Callable[[dict[str, Any]], Any]) -> Iterator[Any]:
    """Yield each JSON value that begins a line. Every object goes through `keep` at once, which may shrink it."""
    text, position = "".join(lines), 0
    decoder, beginning = json.JSONDecoder(object_hook=keep), re.compile(r'(?m)^(\[\s*[{\]]|\{\s*")')
    while found := beginning.search(text, position):
        try:
            value, position = decoder.raw_decode(text, found.start())
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"its JSON is damaged or cut off: {error}") from error
        yield value
