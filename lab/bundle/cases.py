"""What a bundle keeps of a case. Its pool may hold any file, and in an earlier batchlab's upgrade holds the site's."""

from collections.abc import Callable
from copy import deepcopy
from functools import cache
from pathlib import Path, PurePosixPath

import yaml

from lab import settings
from lab.bundle import configs
from lab.case import document
from lab.text.redact import REMOVED


def shared(path: Path, leave_out: Callable[[str, str], None]) -> str:
    """Return a case file without those of its pool's files that are neither config nor shipped with batchlab.

    `leave_out` is given the path in a node, and the text, of each of those.
    """
    source = document.read(path)
    original = dict(document.parse(path, source).data)
    content = deepcopy(original)
    pool = _mapping(content.get("pool"))
    for files in map(_mapping, _mapping(pool.get("files")).values()):
        for name, text in files.items():
            if str(text) in _shipped_texts():
                continue
            if configs.has_a_configs_name(PurePosixPath(name)):
                files[name] = config(str(text))
            else:
                files[name] = REMOVED
                leave_out(name, str(text))
    for by_node in (pool.get("config"), _mapping(content.get("workaround")).get("config")):
        _mapping(by_node).update({node: config(str(text)) for node, text in _mapping(by_node).items()})
    return (source if content == original else document.dump(content)).decode(errors="replace")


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
    events = (event for file in files for event in yaml.parse(file.read_bytes(), yaml.CBaseLoader))
    return frozenset(event.value for event in events if isinstance(event, yaml.ScalarEvent))
