"""Reads and writes YAML, and remembers the line of each key for error messages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from lab.errors import InputError

MAX_BYTES = 1024 * 1024
# Counted with aliases written out, since a small file can stand for an enormous one.
_MAX_VALUES = 100_000
_MAX_DEPTH = 50


class _Loader(yaml.CSafeLoader):
    pass


# 24.10 is a version, not the number 24.1. The schema turns text into a number where it wants one.
for _tag in ("float", "timestamp"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", lambda _, node: node.value)


@dataclass(frozen=True)
class Document:
    """A document is a YAML file's data, together with the tree that knows its line numbers."""

    path: Path
    root: yaml.Node
    data: Any

    def complaint(self, place: Sequence[str | int], problem: str) -> str:
        """Return `file:line: key: problem`, for the deepest part of `place` that the file has."""
        node, line, key = self.root, self.root.start_mark.line, ""
        for part in place:
            if isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
                node = node.value[part]
                line, key = node.start_mark.line, f"{key}[{part}]"
            elif isinstance(part, str):
                key = f"{key}.{part}" if key else part
                pairs = node.value if isinstance(node, yaml.MappingNode) else []
                for name, value in pairs:
                    if str(name.value).lower() == part.lower():
                        node, line = value, name.start_mark.line
        return f"{self.path}:{line + 1}: {key + ': ' if key else ''}{problem}"


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def dump(content: Mapping[str, object]) -> bytes:
    """Return the content as a person would write it in YAML, with text of several lines as a block."""
    return yaml.dump(dict(content), Dumper=_Dumper, sort_keys=False, width=120, allow_unicode=True).encode()


def parse(path: Path, source: bytes) -> Document:
    """Return the YAML mapping in `source`, or raise InputError with the file and line of the mistake."""
    try:
        _check_depth(path, source)
        loader = _Loader(source)
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            raise InputError(
                f"{path}:1: a case is a YAML mapping, with keys such as title, scheduler and steps"
            )
        _check_values(path, root)
        return Document(path, root, loader.construct_document(root))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        begun = f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
        raise InputError(f"{path}:{line}: not valid YAML: {error.problem}{begun}") from error
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: not YAML text in UTF-8: {str(error).splitlines()[0]}") from error


def _check_depth(path: Path, source: bytes) -> None:
    """Refuse deep nesting. libyaml builds its tree by recursion, and deep enough nesting would crash it."""
    depth = 0
    for event in yaml.parse(source, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > _MAX_DEPTH:
            raise InputError(f"{path}: nested more than {_MAX_DEPTH} levels deep")


def _check_values(path: Path, root: yaml.Node) -> None:
    waiting = [root]
    for _ in range(_MAX_VALUES):
        if not waiting:
            return
        node = waiting.pop()
        if isinstance(node, yaml.SequenceNode):
            waiting += node.value
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if str(key.value) in seen:  # YAML would silently keep only the last
                    raise InputError(
                        f"{path}:{key.start_mark.line + 1}: {key.value}: this key is given twice"
                    )
                seen.add(str(key.value))
                waiting.append(value)
    raise InputError(f"{path}: more than {_MAX_VALUES:,} values")
