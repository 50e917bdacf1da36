"""Options and helpers that commands share."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lab import settings
from lab.errors import InputError, Interrupted
from lab.text.markup import aligned

if TYPE_CHECKING:
    from pydantic import BaseModel

    from lab.case.schema import Case
    from lab.runtime.protocol import Runtime
    from lab.trial.runner import Runner


def complete_case(incomplete: str) -> list[str]:
    """Return the catalog cases that begin with this, for the shell's completion."""
    return [name for name in settings.case_files() if name.startswith(incomplete)]


def complete_release(incomplete: str) -> list[str]:
    """Return the usual release specs that begin with this, for the shell's completion."""
    specs = [f"debian:{suite}" for suite in ("bullseye", "bookworm", "trixie", "sid")] + ["lts", "latest"]
    return [spec for spec in specs if spec.startswith(incomplete)]


CaseName = Annotated[
    str,
    typer.Argument(
        metavar="CASE", help="A catalog name, or the path of a case file.", autocompletion=complete_case
    ),
]
ReleaseSpec = Annotated[
    str | None,
    typer.Option(
        "--release",
        metavar="SPEC",
        help="The build to test, such as debian:sid.",
        autocompletion=complete_release,
    ),
]
CaseNames = Annotated[
    list[str] | None,
    typer.Option(
        "--case",
        metavar="CASE",
        help="A name, a file or a folder. Repeatable [default: the catalog].",
        autocompletion=complete_case,
    ),
]
Tags = Annotated[
    list[str] | None,
    typer.Option(
        "--tag",
        metavar="TAG",
        help="Only cases with this daemon, component or kind, such as schedd or crash,hang. Each --tag narrows it.",
    ),
]
ReleaseSpecs = Annotated[
    list[str] | None,
    typer.Option(
        "--release", metavar="SPEC", help="A build to test. Repeatable.", autocompletion=complete_release
    ),
]
Runs = Annotated[int | None, typer.Option(min=1, metavar="N", help="Run N trials, and give the hit rate.")]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", min=1, metavar="N", help="Pools at once [default: what the engine can bear]."
    ),
]
Base = Annotated[
    str | None, typer.Option("--base", metavar="IMAGE", help="Install the build on this base image.")
]
SiteFolder = Annotated[
    Path | None, typer.Option("--site", metavar="DIR", help="The site's config.d or slurm.conf.")
]
Debug = Annotated[
    bool, typer.Option("--debug", help="Add gdb and debug symbols, and save a full backtrace of a crash.")
]
Memcheck = Annotated[
    bool, typer.Option("--memcheck", help="Run the daemons under valgrind, and count memory errors.")
]
MemcheckOnly = Annotated[
    list[str] | None,
    typer.Option("--memcheck-only", metavar="DAEMON", help="As --memcheck, for this daemon. Repeatable."),
]
RealTime = Annotated[bool, typer.Option("--real-time", help="Ignore pool.clock, and run in real time.")]
ClockRate = Annotated[
    float | None,
    typer.Option("--clock", min=1, max=100, metavar="N", help="Run the pool's time N times as fast."),
]
StockTimers = Annotated[
    bool, typer.Option("--stock-timers", help="Leave the scheduler's timers at its own defaults.")
]
ClusterAddress = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Run the trials on this Dask scheduler's workers."),
]
Components = Annotated[
    list[str] | None,
    typer.Option(
        "--with",
        metavar="COMPONENT",
        help="Slurm: accounting, rest, backup. HTCondor: credd, job-router. Both: shared-home. Repeatable.",
    ),
]
ReleasesFor = Annotated[
    list[str] | None,
    typer.Option(
        "--release-for", metavar="NODE=SPEC", help="Another build for a role or a node. Repeatable."
    ),
]
SchedulerName = Annotated[str, typer.Option("--scheduler", metavar="NAME", help="htcondor or slurm.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object; progress goes to stderr.")]
Out = Annotated[
    Path, typer.Option("--out", metavar="DIR", envvar="BATCHLAB_RUNS", help="Where run folders go.")
]
RUNS = Path("runs")


def listed(values: Sequence[str] | None) -> list[str]:
    """Return the values of a repeatable option, each of which may also be several with commas between."""
    return [word.strip() for value in values or () for word in value.split(",")]


def releases_by_node(pairs: Sequence[str] | None) -> dict[str, str]:
    """Return what --release-for was given."""
    releases = {}
    for pair in pairs or ():
        node, _, spec = pair.partition("=")
        if not node or not spec:
            raise InputError(
                f"--release-for takes NODE=SPEC, such as worker=debian:bookworm, and not '{pair}'"
            )
        releases[node.strip().lower()] = spec
    return releases


def print_json(result: "BaseModel") -> None:
    """Print a result as one JSON object, in ASCII."""
    print(json.dumps(result.model_dump(mode="json", by_alias=True), indent=2))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Print rows in columns."""
    print(*aligned(rows), sep="\n")


@contextmanager
def working() -> Iterator["Runtime"]:
    """Yield the engine. Meanwhile progress is shown, and Ctrl-C ends the work in good order."""
    from lab import interrupt
    from lab.cli import progress
    from lab.runtime.connection import connect

    try:
        with interrupt.deferred(), progress.shown():
            yield connect()
    except KeyboardInterrupt:
        raise Interrupted("interrupted") from None


@contextmanager
def running(cluster: str | None, own_cases: Sequence["Case"] = ()) -> Iterator["Runner"]:
    """Yield what runs a command's trials: the engine, or the Dask cluster at this address. Otherwise as `working`.

    The user's own cases count as known bugs, beside the shipped ones.
    """
    from lab.catalog.known_bugs import Catalog
    from lab.trial.runner import LocalRunner

    with working() as runtime:
        if cluster is None:
            yield LocalRunner(runtime, Catalog(own_cases))
            return
        if not find_spec("distributed"):
            raise InputError("--cluster needs Dask: in batchlab's checkout, run pip install '.[cluster]'")
        from lab.cluster.runner import connected

        with connected(cluster, Catalog(own_cases)) as runner:
            yield runner
