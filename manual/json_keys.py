"""The reference of JSON keys, from the models that are printed and stored."""

from collections.abc import Iterator

from lab.bundle.write import BundleResult
from lab.campaign.baseline import Baseline
from lab.campaign.bisect import BisectResult
from lab.campaign.results import MatrixResult
from lab.capture.site import CaptureResult
from lab.catalog.listing import CaseList
from lab.compare.results import ComparisonResult
from lab.doctor import DoctorResult
from lab.hunt.results import HuntResult, ShrinkResult
from lab.judge.results import SeriesResult
from lab.pool.kept import CleanResult, DownResult, PoolList, UpResult
from lab.release.cache import ReleaseList
from lab.runfolder.samples import Sample
from lab.runfolder.timeline import Event, EventType
from lab.triage.results import TriageResult
from lab.upgrade.replay.one_job import JobResult
from lab.upgrade.results import UpgradeResult
from lab.upstream.build import IndexResult
from lab.upstream.missing import MissingFixes
from manual.keys import Key, choices_in, docstrings, keys_of, models_in, table

PRINTED: dict[str, type] = {
    "repro": SeriesResult,
    "repro FILE": JobResult,
    "compare": ComparisonResult,
    "matrix, nightly, report": MatrixResult,
    "bisect": BisectResult,
    "upgrade": UpgradeResult,
    "capture": CaptureResult,
    "triage": TriageResult,
    "index": IndexResult,
    "bundle": BundleResult,
    "hunt": HuntResult,
    "shrink": ShrinkResult,
    "cases": CaseList,
    "cases --missing": MissingFixes,
    "releases": ReleaseList,
    "up": UpResult,
    "ps": PoolList,
    "down": DownResult,
    "clean": CleanResult,
    "doctor": DoctorResult,
}
STORED: dict[str, type] = {"baseline.json": Baseline, "samples.jsonl": Sample, "timeline.jsonl": Event}


def models() -> dict[type, tuple[str, ...]]:
    """Return every model, with the command or file and the keys under which it first appears."""
    roots = PRINTED | STORED
    paths: dict[type, tuple[str, ...]] = {}

    def visit(model: type, path: tuple[str, ...]) -> None:
        paths[model] = path
        for key in keys_of(model):
            for inner in models_in(key.annotation):
                if inner not in paths and inner not in roots.values():
                    visit(inner, (*path, key.name))

    for title, model in roots.items():
        visit(model, (title,))
    return paths


def sections() -> str:
    """Return a section for each command and stored file, with a table for each object within it."""
    paths = models()
    events = [(f"`{kind}`", docstrings(EventType).get(kind.name, "")) for kind in EventType]
    parts = [part for model in paths for part in _section(model, paths)]
    return "\n\n".join([*parts, "### Kinds of event", table(("`what`", "Meaning"), events)])


def _section(model: type, paths: dict[type, tuple[str, ...]]) -> Iterator[str]:
    path = paths[model]
    yield f"{'###' if path[1:] else '##'} {_title(path)} {{#{_anchor(path)}}}"
    yield table(("Key", "Meaning"), [(f"`{key.name}`", _meaning(key, paths)) for key in keys_of(model)])


def _meaning(key: Key, paths: dict[type, tuple[str, ...]]) -> str:
    parts = [key.meaning]
    if choices := choices_in(key.annotation):
        parts.append(f"Values: {', '.join(f'`{choice}`' for choice in choices)}.")
    parts += [f"[Its keys](#{_anchor(paths[inner])})." for inner in models_in(key.annotation)]
    return " ".join(parts)


def _title(path: tuple[str, ...]) -> str:
    return f"{path[0]}: `{'.'.join(path[1:])}`" if path[1:] else path[0]


def _anchor(path: tuple[str, ...]) -> str:
    return "-".join("".join(char if char.isalnum() else " " for char in " ".join(path).lower()).split())
