"""What commands share: reading repeated options, printing a result, and reaching the engine."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, NoReturn, TypeVar

import typer

from lab.errors import InputError, Interrupted
from lab.text.markup import aligned

if TYPE_CHECKING:
    from pydantic import BaseModel

    from lab.case.schema import Case
    from lab.runtime.protocol import Runtime
    from lab.trial.runner import Runner

R = TypeVar("R", bound="BaseModel")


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


def print_result(result: R, as_json: bool, show: Callable[[R], None]) -> NoReturn:
    """Print a result as JSON or for a terminal, and exit with its status if it has one."""
    if as_json:
        print_json(result)
    else:
        show(result)
    raise typer.Exit(getattr(result, "status", 0))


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
