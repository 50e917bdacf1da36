"""MkDocs's hooks. They add the README and the changelog to the site, and fill in the generated pages."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from lab.catalog import catalog
from lab.report import cases
from manual import case_keys, commands, json_keys

ROOT = Path(__file__).parent.parent


def _catalog() -> str:
    """Return what `cases --markdown` prints below its heading. MkDocs knows fewer escapes than GitHub does."""
    text = cases.page(catalog.cases()).partition("\n")[2]
    return re.sub(r"\\(.)", lambda escaped: f"&#{ord(escaped[1])};", text)


GENERATED: dict[str, Callable[[], str]] = {
    "commands": commands.sections,
    "case-keys": case_keys.sections,
    "json": json_keys.sections,
    "catalog": _catalog,
}
# Whoever reads the page's source is told how to get the rest.
_PLACE = re.compile(r"^\*`make docs` adds .*\* <!-- generated: ([\w-]+) -->$", re.MULTILINE)


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Add the two pages that lie outside docs/, with their links as they are from within it."""
    for name, source in (("index.md", "README.md"), ("CHANGELOG.md", "CHANGELOG.md")):
        text = (ROOT / source).read_text().replace("](docs/", "](")
        files.append(File.generated(config, name, content=text))
    return files


def on_page_markdown(markdown: str, **_: Any) -> str:
    """Put each generated part in the place that its page keeps for it."""
    return _PLACE.sub(lambda place: GENERATED[place[1]](), markdown)
