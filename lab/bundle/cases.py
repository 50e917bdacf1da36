"""What a bundle keeps of a case. Its pool may hold any file, and in an earlier batchlab's upgrade holds the site's."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath

import yaml

from lab import settings
from lab.bundle import configs
from lab.case import document
from lab.text.redact import REMOVED


@dataclass
class SharedCase:
    """A case file as it goes into a bundle."""

    text: str
    left_out: dict[str, str] = field(default_factory=dict)
    """The path in a node, and the text, of each file that its pool no longer has."""


def shared(path: Path) -> SharedCase:
    """Return a case file without those of its pool's files that are neither config nor shipped with batchlab."""
    source = document.read(path)
    original = dict(document.parse(path, source).data)
    content, left_out = deepcopy(original), {}
    pool = _mapping(content.get("pool"))
    for files in map(_mapping, _mapping(pool.get("files")).values()):
        for name, text in files.items():
            if str(text) in _shipped_texts():
                continue
            if configs.has_a_configs_name(PurePosixPath(name)):
                files[name] = config(str(text))
            else:
                files[name], left_out[name] = REMOVED, str(text)
    for by_node in (pool.get("config"), _mapping(content.get("workaround")).get("config")):
        _mapping(by_node).update({node: config(str(text)) for node, text in _mapping(by_node).items()})
    return SharedCase(
        (source if content == original else document.dump(content)).decode(errors="replace"), left_out
    )


def config(text: str) -> str:
    """Return what a bundle keeps of some config in a case."""
    kept = "".join(configs.settings(text.splitlines()))
    return text if text in _shipped_texts() or kept.split() == text.split() else kept


def _mapping(value: object) -> dict[str, object]:
    return value if isinstance(value, dict) else {}


@cache
def _shipped_texts() -> frozenset[str]:
    """Return every text in the catalog and in the hunts' grammars. Those are public."""
    files = [*settings.case_files().values(), *settings.PACKAGE.glob("schedulers/*/grammar*.yaml")]
    return frozenset(
        text for file in files for text in _texts(yaml.load(file.read_bytes(), yaml.CBaseLoader))
    )


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
