"""Asks a release's own parser which of a site's files it reads, and where each include leads.

The files get lines that make the parser say where it is. Whenever it asks for a path, the site's file of that name is
put there, and it is asked again. Each scheduler's parse.sh has the function `trace` for this.
"""

import logging
import posixpath
import shlex
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath

from lab import schedulers
from lab.errors import InputError
from lab.node.files import File
from lab.node.paths import SEARCH_PATH
from lab.release.build_container import build_container
from lab.runtime.node import WHOLE_OUTPUT, Node, Result
from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.schedulers.site_files import SiteFile, Tree, closest, meant_by
from lab.schedulers.site_format import ConfigFormat, Traced
from lab.site.config import SiteFiles, path_in_node, read

log = logging.getLogger(__name__)

_SCRIPT = "/usr/local/bin/lab-parse"


@contextmanager
def parser_in(runtime: Runtime, image: str, config_format: ConfigFormat) -> Iterator[Node]:
    """Yield a container with no way out, in which `ask` works."""
    with build_container(runtime, image, {"PATH": SEARCH_PATH}, private=True) as node:
        node.put({_SCRIPT: File(config_format.parser.read_text(), 0o755)})
        yield node


def ask(node: Node, *arguments: str) -> Result:
    """Call a function of the scheduler's parse.sh."""
    return node.run(shlex.join([_SCRIPT, *arguments]), limit=WHOLE_OUTPUT)


def words_with(
    runtime: Runtime, release: Release, config_format: ConfigFormat, parts: Collection[str]
) -> set[str]:
    """Return the words in a release's programs that have one of these in them, in lower case."""
    with parser_in(runtime, release.image_id, config_format) as node:
        node.put({"/tmp/parts": File("\n".join(parts))})
        search = f"""
            {_SCRIPT} programs | xargs -r realpath -e | sort -u | xargs -rI {{}} find -L {{}} -type f | xargs -r cat |
                LC_ALL=C tr -cs A-Za-z0-9_ '\\n' | LC_ALL=C tr A-Z a-z | LC_ALL=C grep -Ff /tmp/parts | sort -u
        """
        return set(node.run(search, timeout=600, limit=WHOLE_OUTPUT).check("searching the programs").split())


def as_read_by(runtime: Runtime, given: SiteFiles, release: Release) -> SiteFiles:
    """Return the site with the files that this release reads. Raise InputError if an include leads to none."""
    if not given.trees:
        return given
    log.info("Asking %s which of the site's files it reads", release.version)
    config_format = schedulers.named(release.scheduler).config_format()
    with parser_in(runtime, release.image_id, config_format) as node:
        trees = {role: _followed(node, tree, config_format) for role, tree in given.trees.items()}
    return read(given.everything, trees, config_format, given.skipped)


def _followed(node: Node, tree: Tree, config_format: ConfigFormat) -> Tree:
    placed = dict(tree.placed)
    if not placed:
        return tree
    while True:
        node.put({path: File(config_format.with_markers(file)) for path, file in placed.items()})
        answer = ask(node, "trace", next(iter(tree.placed)))
        node.run(shlex.join(["rm", "-f", "--", *placed]))
        if answer.timed_out:
            answer.check(f"reading {tree.entries[0].shown}")
        # A daemon's own folder is /, so that is where a relative path leads.
        trace = [
            replace(each, path=posixpath.normpath(f"/{each.path.lstrip('/')}"))
            for each in config_format.read_trace(answer.output)
        ]
        # One file cannot stand for two paths. But that a loose file belongs into config.d was only the lab's guess.
        guesses = {path for path, file in tree.placed.items() if path != path_in_node(file, config_format)}
        was_read = {each.path for each in trace if each.what == "file"} - guesses
        taken = {file for path, file in placed.items() if path in was_read}
        if not (more := next(filter(None, (_asked_for(each, taken, placed, tree) for each in trace)), None)):
            return _as_traced(tree, placed, trace)
        placed = {path: file for path, file in placed.items() if file not in more.values()} | more


def _asked_for(
    wanted: Traced, taken: set[SiteFile], placed: dict[str, SiteFile], tree: Tree
) -> dict[str, SiteFile]:
    """Return the files that the parser looked for and did not find, by the paths at which it did."""
    if wanted.what == "names folder":
        if any(posixpath.dirname(path) == wanted.path for path in placed):
            return {}
        folders = closest(wanted.path, {file.path.parent for file in tree.files})
        if len(folders) > 1:
            raise InputError(
                f"{wanted.path} could be the site's {folders[0]} or {folders[1]}; keep one of them"
            )
        inside = [file for file in tree.files if file.path.parent in folders]
        alike = [file for path, file in placed.items() if closest(wanted.path, [PurePosixPath(path).parent])]
        return {f"{wanted.path}/{file.path.name}": file for file in inside or alike if file not in taken}
    if wanted.path in placed:
        return {}
    file = meant_by(wanted.path, tree.files, _place_of(wanted, placed) or tree.entries[0].shown)
    return {wanted.path: file} if file and file not in taken else {}


def _place_of(include: Traced, placed: dict[str, SiteFile]) -> str:
    source = placed.get(posixpath.normpath(f"/{include.source.lstrip('/')}"))
    return f"{source.shown}:{include.line}" if source else ""


def _as_traced(tree: Tree, placed: dict[str, SiteFile], trace: Sequence[Traced]) -> Tree:
    entries, includes = [], {}
    for before, each in zip([None, *trace], trace, strict=False):
        if each.what == "include" and each.path not in placed:
            raise InputError(
                f"{_place_of(each, placed)}: it includes {each.path}, which is not among the site's files; "
                "copy it there, in the folders of that path"
            )
        if each.what == "file" and each.path in placed:
            if before and before.line and before.path == each.path:
                includes[_place_of(before, placed)] = placed[each.path]
            else:
                entries.append(placed[each.path])
    folders = {each.path for each in trace if each.what == "names folder"}
    skipped = [
        file for path, file in placed.items() if posixpath.dirname(path) in folders and file not in entries
    ]
    # Only the last value counts, since an earlier one may have had macros that were not yet set.
    naming = [each for each in trace if each.what.startswith("names")]
    named = [each.path for each in naming if each.what == "names file" and each.source == naming[-1].source]
    missing = [path for path in named if path not in placed]
    return replace(
        tree, placed=placed, entries=entries, includes=includes, passed_over=skipped, missing=missing
    )
