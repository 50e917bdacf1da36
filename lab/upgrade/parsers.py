"""Gives a site's files, as it wrote them, to a release's own parsers, in a container with no way out.

That reaches the settings which no pool can run. Each scheduler's parse.sh has the functions `config` and, where they
apply, `side` and `plugin`.
"""

import logging
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lab.paths import SEARCH_PATH
from lab.release import layers
from lab.release.build_container import build_container
from lab.release.release import Release
from lab.runtime.files import File
from lab.runtime.protocol import Runtime
from lab.schedulers.component import Layer
from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.upgrading import ConfigFormat
from lab.site.config import Site, path_in_node
from lab.upgrade.record import Parsed

log = logging.getLogger(__name__)

_SCRIPT = "/usr/local/bin/lab-parse"
_ALL_PLUGINS = Layer("plugins", "the plugins that are packaged apart")
_KEY_AND_VALUE = re.compile(r'(\w+)\s*=\s*("[^"]*"|\S+)')


@dataclass(frozen=True)
class _Question:
    """One thing to ask a release, and the files or the line that it is about."""

    arguments: tuple[str, ...]
    files: tuple[SiteFile, ...]
    where: str | None = None


def ask_both(
    runtime: Runtime, site: Site, config_format: ConfigFormat, old: Release, new: Release
) -> list[Parsed]:
    """Return what each release says to each file and plugin. Settings that are in force are left to the pool."""
    in_force = {setting.where for kept in site.kept.values() for setting in kept}
    found: list[Parsed] = []
    for tree in {tuple(tree.files): tree for tree in site.trees}.values():
        questions = [each for each in _questions(tree, config_format) if each.where not in in_force]
        if not questions:
            continue
        log.info("Giving the site's files to the parsers of %s and %s", old.version, new.version)
        files = _files(tree, config_format)
        before = after = _answers(runtime, old.image_id, files, questions)
        if new.image_id != old.image_id:
            after = _answers(runtime, new.image_id, files, questions)
        if any(each.arguments[0] == "plugin" and after[each] and not before[each] for each in questions):
            after = _answers(runtime, layers.ensure_layers(runtime, new, [_ALL_PLUGINS]), files, questions)
        for each in questions:
            where = each.where or _place(each.files, after[each] or before[each])
            is_same = bool(before[each]) and where == (each.where or _place(each.files, before[each]))
            parsed = Parsed(where=where, old=before[each], new=after[each], is_same_place=is_same)
            if parsed not in found and where not in in_force:
                found.append(parsed)
    return found


def _questions(tree: Tree, config_format: ConfigFormat) -> Iterator[_Question]:
    config = tuple(file for file in tree.files if file.path in tree.used)
    if tree.entries:
        yield _Question(("config", *(path_in_node(file, config_format) for file in tree.entries)), config)
    side_files = [file for file in tree.files if re.fullmatch(config_format.side_files, file.path.name)]
    for file in side_files:
        yield _Question(("side", path_in_node(file, config_format)), (file,))
    for file in (*config, *side_files):
        for where, line in _code(file):
            for key, value in _KEY_AND_VALUE.findall(line):
                yield from (
                    _Question(("plugin", name), (file,), where) for name in config_format.plugins(key, value)
                )


def _code(file: SiteFile) -> Iterator[tuple[str, str]]:
    return ((where, line.partition("#")[0]) for where, line in file.lines())


def _files(tree: Tree, config_format: ConfigFormat) -> dict[str, File]:
    """Return the site's files by their paths in a node, with a copy wherever an include or a plugin's path leads."""
    named = {path_in_node(file, config_format): file for file in tree.files} | tree.named
    for file in tree.files:
        paths = re.findall(r"/[\w./+-]+\.so\b", file.text) if file.path.name == "plugstack.conf" else ()
        named |= {path: found for path in paths if (found := tree.find(path))}
    return {_SCRIPT: File(config_format.parser.read_text(), 0o755)} | {
        path: File(file.content if b"\0" in file.content else file.text, 0o755)
        for path, file in named.items()
        if re.fullmatch(r"(/(?!\.\./)[^/$]+)+", path)
    }


def _answers(
    runtime: Runtime, image: str, files: dict[str, File], questions: Sequence[_Question]
) -> dict[_Question, str | None]:
    """Return why the image's release refuses each, or None if it does not."""
    answers: dict[_Question, str | None] = {}
    with build_container(runtime, image, {"PATH": SEARCH_PATH}, private=True) as node:
        node.put(files)
        for question in questions:
            result = node.run(shlex.join([_SCRIPT, *question.arguments]))
            if result.timed_out:
                result.check(f"parsing {question.files[0].shown}")
            answers[question] = (
                None if result.ok else "; ".join(result.output.splitlines()[:3])[:400] or "it gave no reason"
            )
    return answers


def _place(files: Sequence[SiteFile], complaint: str | None) -> str:
    """Return the line that a complaint is about: by its number if it has one, or else by a key that it names."""
    named = [
        file for file in files if re.search(rf"\b{re.escape(file.path.name)}\b", complaint or "")
    ] or files
    if number := re.search(r"(?i)(?:\bline |\.conf:)(\d+)", complaint or ""):
        return f"{named[0].shown}:{number[1]}"
    words = set(re.findall(r"\w+", (complaint or "").lower()))
    lines = (
        where
        for file in named
        for where, line in _code(file)
        if any(key.lower() in words for key, _ in _KEY_AND_VALUE.findall(line))
    )
    return next(lines, named[0].shown)
