"""Samples of the memory and the descriptors of each daemon that runs all the time."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

Mark = Literal["first pass", "last pass"]


class Sample(BaseModel, frozen=True):
    """One line of samples.jsonl."""

    seconds: float = Field(ge=0, allow_inf_nan=False)
    """On the timeline's clock."""
    node: str
    """The daemon's node."""
    daemon: str
    """The daemon's name."""
    pid: int
    """The id of its process."""
    memory: int = Field(ge=0, lt=2**63)
    """Its private memory, in bytes."""
    descriptors: int = Field(ge=0, lt=2**63)
    """How many descriptors it has open."""
    after: Mark | None = None
    """The pass of a `repeat` that had just ended."""


def append(path: Path, samples: Iterable[Sample]) -> None:
    """Add samples to the file."""
    with path.open("a", encoding="utf-8") as file:
        file.writelines(sample.model_dump_json(exclude_defaults=True) + "\n" for sample in samples)


def read(path: Path) -> list[Sample]:
    """Read the samples, if the folder has any. Raise ValueError if one is damaged."""
    lines = path.read_bytes().splitlines() if path.is_file() else []
    return [Sample.model_validate_json(line) for line in lines if line.strip()]
