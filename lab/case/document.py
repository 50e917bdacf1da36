"""Reads and writes YAML, and remembers the line of each key for error messages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from lab.errors import InputError

MAX_BYTES = 1024 * 1024
# These are counted with aliases and merges written out, since a small file can stand for an enormous one.
_MAX_VALUES = 100_000
_MAX_CHARACTERS = 16 * 1024 * 1024
_MAX_DEPTH = 50
# Anything longer is text. Working out 1:1:1:... takes quadratic time.
_LONGEST_NUMBER = 100


class _Loader(yaml.CSafeLoader):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        """Return a node's value. PyYAML raises anything for one that does not fit its tag, as in `!!bool maybe`."""
        # 24.10 is a version, not the number 24.1. The schema turns text into a number where it wants one.
        kind = node.tag.rpartition(":")[2]
        is_text = kind in ("float", "timestamp") or (kind == "int" and len(node.value) > _LONGEST_NUMBER)
        if is_text and isinstance(node, yaml.ScalarNode):
            return node.value
        try:
            return super().construct_object(node, deep)
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            raise yaml.MarkedYAMLError(problem=f"this is no {kind}", problem_mark=node.start_mark) from error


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
                key = f"{key}.{part[:100]}" if key else part[:100]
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


def read(path: Path) -> bytes:
    """Return the bytes of a YAML file, or raise InputError if it cannot be read or is too large."""
    try:
        with path.open("rb") as file:
            source = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(source) > MAX_BYTES:
        raise InputError(f"{path}: this file may be at most 1 MiB")
    return source


def parse(path: Path, source: bytes) -> Document:
    """Return the YAML mapping in `source`, or raise InputError with the file and line of the mistake."""
    document = parse_any(path, source)
    if document is None or not isinstance(document.root, yaml.MappingNode):
        raise InputError(f"{path}:1: a case is a YAML mapping, with keys such as title, scheduler and steps")
    return document


def parse_any(path: Path, source: bytes) -> Document | None:
    """Return whatever YAML is in `source`, or None if it has only comments. Raise InputError for a mistake."""
    try:
        _check_depth(path, source)
        loader = _Loader(source)
        if (root := loader.get_single_node()) is None:
            return None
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
    """Refuse what is too large or too deep once its aliases are written out, and keys that are not plain."""
    waiting, values, characters = [(root, 1)], 0, 0
    while waiting:
        node, depth = waiting.pop()
        if isinstance(node, yaml.ScalarNode):
            characters += len(node.value)
        elif isinstance(node, yaml.SequenceNode):
            values += len(node.value)
            waiting += [(item, depth + 1) for item in node.value]
        else:
            _check_keys(path, node)
            values += len(node.value)
            waiting += [(part, depth + 1) for pair in node.value for part in pair]
        if values > _MAX_VALUES:
            raise InputError(f"{path}: more than {_MAX_VALUES:,} values, with its aliases written out")
        if characters > _MAX_CHARACTERS:
            raise InputError(
                f"{path}: more than {_MAX_CHARACTERS >> 20} MiB of text, with its aliases written out"
            )
        if depth > _MAX_DEPTH + 1:
            raise InputError(
                f"{path}: nested more than {_MAX_DEPTH} levels deep, with its aliases written out"
            )


def _check_keys(path: Path, mapping: yaml.Node) -> None:
    seen = set()
    for key, _ in mapping.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise InputError(f"{path}:{line}: a key must be plain text, and not a list or a mapping")
        if key.value in seen:  # YAML would silently keep only the last
            raise InputError(f"{path}:{line}: {key.value[:100]}: this key is given twice")
        seen.add(key.value)
