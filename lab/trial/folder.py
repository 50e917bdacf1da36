"""The run folder: everything that a verdict is made from. docs/run-folder.md describes its format."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ValidationError

from lab.case import load
from lab.case.schema import Case
from lab.errors import InputError
from lab.release.release import Release

FORMAT = 1

M = TypeVar("M", bound=BaseModel)


def write_json(path: Path, content: dict[str, Any]) -> None:
    """Whole or not at all."""
    draft = path.with_suffix(".part")
    draft.write_text(json.dumps({"format": FORMAT, **content}, indent=2) + "\n", encoding="utf-8")
    draft.replace(path)


def read_json(path: Path) -> dict[str, Any]:
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        written_as = content["format"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is missing, damaged, or not written by batchlab: {error}") from error
    if written_as != FORMAT:
        raise InputError(f"{path} has format {written_as}; this batchlab reads format {FORMAT}")
    return content


def read_as(model: type[M], path: Path) -> M:
    try:
        return model.model_validate({key: value for key, value in read_json(path).items() if key != "format"})
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"] if "[" not in str(part))
        raise InputError(f"{path} is damaged, or is another kind of file: {place}: {first['msg']}") from error


@dataclass(frozen=True)
class RunFolder:
    path: Path
    case: Case
    release: Release

    @classmethod
    def create(cls, path: Path, case: Case, release: Release) -> Self:
        path.mkdir(parents=True)
        (path / "case.yaml").write_bytes(case.source)
        write_json(
            path / "trial.json",
            {"case": case.name, "workaround": case.is_workaround, "release": asdict(release)},
        )
        return cls(path, case, release)

    @classmethod
    def open(cls, path: Path) -> Self:
        trial = read_json(path / "trial.json")
        stored = load.read(path / "case.yaml")
        case = Case(trial["case"], stored.path, stored.source, stored.definition)
        return cls(path, case.with_workaround() if trial["workaround"] else case, Release(**trial["release"]))

    @property
    def timeline(self) -> Path:
        return self.path / "timeline.jsonl"

    @property
    def nodes(self) -> Path:
        return self.path / "nodes"

    def keep(self, node: str, part: str, name: str, content: str | bytes) -> None:
        """Store a file that the lab put into a node."""
        path = self.nodes / node / part / Path(name).name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
