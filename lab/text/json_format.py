"""Stored JSON files. Each kind has a format number of its own, and is read in every format that it ever had."""

import json
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from lab.errors import InputError

M = TypeVar("M", bound=BaseModel)

Migration = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True)
class Format(Generic[M]):
    """One kind of stored file.

    To add a key, give it a default in the model: readers pass over keys that they do not know. For any other change,
    append a migration, which raises the number of this format alone.
    """

    name: str
    model: type[M]
    migrations: Sequence[Migration] = ()
    """The first turns format 1 into format 2, the second turns 2 into 3, and so on."""

    @property
    def version(self) -> int:
        """Return the format number that is written today."""
        return len(self.migrations) + 1

    def write(self, path: Path, value: M) -> None:
        """Write the file so that a reader finds either all of it, or what was there before."""
        content = {"format": self.version, **value.model_dump(mode="json", by_alias=True)}
        draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
        try:
            draft.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def read(self, path: Path) -> M:
        """Read a file of this or any earlier format. Raise an InputError for anything else."""
        try:
            content = json.loads(path.read_bytes())
            written_as = content["format"]
        except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            raise InputError(f"{path} is missing, damaged, or not written by batchlab: {error}") from error
        if type(written_as) is not int or not 1 <= written_as <= self.version:
            raise InputError(
                f"{path} has format {written_as!r:.20}; this batchlab reads {self.name} files up to format "
                f"{self.version}, and a later one needs a later batchlab"
            )
        del content["format"]
        for migrate in self.migrations[written_as - 1 :]:
            content = migrate(content)
        try:
            return self.model.model_validate(content)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(str(part) for part in first["loc"] if "[" not in str(part))
            raise InputError(
                f"{path} is damaged, or is no {self.name} file: {place}: {first['msg']}"
            ) from error
