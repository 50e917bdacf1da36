"""Says which names each of upstream's functions uses, so that a stack can be tied to a fix that lies elsewhere.

A look-up has no clone, and the user's release is not known yet. So several states of the source are taken together.
"""

from collections import defaultdict

from lab.upstream.definitions import SOURCE, definitions, names_in
from lab.upstream.git import PLAIN_LOG, Clone

Uses = dict[tuple[str, str], set[str]]
"""The names that a function uses, by its own name and its file's path."""

_YEARS_AGO = (0, 1, 2, 4, 6, 8, 11)
_YEAR = 365 * 24 * 3600


def read(clone: Clone) -> Uses:
    """Return what each function uses, or has used in the past years."""
    newest = int(clone.output(*PLAIN_LOG, "-1", "--format=%ct", "HEAD", "--"))
    files: dict[str, str] = {}
    for years in _YEARS_AGO:
        before = (f"--min-age={newest - years * _YEAR}",) if years else ()
        if commit := clone.output("rev-list", "-1", "--first-parent", *before, "HEAD", "--").strip():
            for entry in filter(None, clone.output("ls-tree", "-r", "-z", commit).split("\0")):
                about, _, path = entry.partition("\t")
                if SOURCE.fullmatch(path):
                    files[about.split()[2]] = path
    uses: Uses = defaultdict(set)
    with clone.blobs() as text_of:
        for blob, path in files.items():
            for function in definitions(text_of(blob)):
                uses[function.name, path] |= names_in(function.body)
    return uses
