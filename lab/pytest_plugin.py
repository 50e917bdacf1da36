"""Case files as tests, and a pool as a fixture.

pytest loads this in every project beside which batchlab is installed. So it imports the lab only when a case or
the fixture is run, and takes no option away from a project that has its own.
"""

import re
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from lab.runtime.protocol import Runtime
    from lab.testing import LivePool

# A case has two of these keys at least. It is not parsed, since a broken one must be collected too.
_KEYS_OF_A_CASE = (r"title\W*:", r"scheduler\W*:\W*(?:htcondor|slurm)\b", r"witness\W*:")
_RELEASES: dict[str, Any] = {"action": "append", "dest": "batchlab_releases", "metavar": "SPEC"}
_RUNTIME = pytest.StashKey["Runtime"]()
_POOL = pytest.StashKey["LivePool"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add --batchlab-release."""
    parser.getgroup("batchlab").addoption(
        "--batchlab-release", help="A build to test. Repeatable.", **_RELEASES
    )


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(parser: pytest.Parser) -> Generator[None, object, object]:
    """Add --release too, unless the project has an option of that name."""
    result = yield
    groups = [*parser._groups, parser._anonymous]  # pytest has no public list of its options
    if not any("--release" in option.names() for group in groups for option in group.options):
        parser.getgroup("batchlab").addoption("--release", help="Short for --batchlab-release.", **_RELEASES)
    return result


def pytest_configure(config: pytest.Config) -> None:
    """Register the marker."""
    config.addinivalue_line("markers", "batchlab(scheduler, **pool): what the batchlab_pool fixture starts")


def _runtime(config: pytest.Config) -> "Runtime":
    """Return the engine, to which one test run has one connection."""
    from lab.runtime.connection import connect

    return config.stash.setdefault(_RUNTIME, connect())


def _specs(config: pytest.Config, scheduler: str) -> Sequence[str | None]:
    """Return the given releases that hold this scheduler. One that holds none is kept, to fail with the reason."""
    from lab.release.spec import may_contain
    from lab.schedulers import SCHEDULERS as schedulers

    return [
        spec
        for spec in dict.fromkeys(config.getoption("batchlab_releases") or [None])
        if spec is None
        or scheduler.lower() not in schedulers
        or may_contain(_runtime(config), spec, schedulers[scheduler.lower()])
        or not any(may_contain(_runtime(config), spec, other) for other in schedulers.values())
    ]


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Collect each YAML file that is a case."""
    if file_path.suffix.lower() not in (".yaml", ".yml"):
        return None
    if file_path.with_name("trial.json").exists():
        return None  # a run folder's copy of its case
    import webencodings

    text, _ = webencodings.decode(file_path.read_bytes(), "utf-8")
    keys = [key for key in _KEYS_OF_A_CASE if re.search(rf"(?i)(?<![\w-]){key}", text)]
    is_a_case = len(keys) >= (1 if parent.session.isinitpath(file_path) else 2)
    return CaseFile.from_parent(parent, path=file_path) if is_a_case else None


class CaseFile(pytest.File):
    """A case file, which holds one test for each release."""

    def collect(self) -> Iterator[pytest.Item]:
        from lab.case import load
        from lab.errors import InputError
        from lab.text.markup import printable

        try:
            case = load.load_validated(self.path)
        except InputError as error:
            raise self.CollectError(printable(str(error))) from None
        if not (specs := _specs(self.config, case.definition.scheduler)):
            pytest.skip(f"no release given holds {case.definition.scheduler}")
        for spec in specs:
            yield CaseTest.from_parent(self, name=case.name + (f"[{spec}]" if spec else ""), spec=spec)


class CaseTest(pytest.Item):
    """One case on one release."""

    def __init__(self, *, spec: str | None, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._spec = spec

    def runtest(self) -> None:
        from lab.testing import run_case

        run_case(_runtime(self.config), self.path, self._spec, self.user_properties)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _marker_options(node: pytest.Item) -> dict[str, Any]:
    marker = node.get_closest_marker("batchlab")
    given = {**dict(zip(["scheduler"], marker.args, strict=False)), **marker.kwargs} if marker else {}
    return {"scheduler": "htcondor", **given}


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """Run a test that uses the fixture once for each release."""
    if "batchlab_pool" in metafunc.fixturenames and metafunc.config.getoption("batchlab_releases"):
        specs = _specs(metafunc.config, _marker_options(metafunc.definition)["scheduler"])
        metafunc.parametrize("batchlab_pool", specs, indirect=True)


@pytest.fixture
def batchlab_pool(request: pytest.FixtureRequest) -> Iterator["LivePool"]:
    """Start a fresh pool. The test fails if any of its daemons does."""
    from lab.testing import live_pool

    options = _marker_options(request.node)
    # A test that asks for the fixture as it runs has no parameter, and gets the first release.
    if not (
        specs := [request.param]
        if hasattr(request, "param")
        else _specs(request.config, options["scheduler"])
    ):
        pytest.skip(f"no release given holds {options['scheduler']}")
    with live_pool(
        _runtime(request.config), request.node.name, specs[0], options, request.path.parent
    ) as pool:
        request.node.stash[_POOL] = pool
        request.node.user_properties.append(("evidence", str(pool.evidence)))
        yield pool


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, object, object]:
    """Check the daemons here, since a failure in a fixture's teardown would leave the test itself green."""
    try:
        return (yield)
    except (KeyboardInterrupt, pytest.skip.Exception):
        if _POOL in item.stash:
            del item.stash[_POOL]
        raise
    finally:
        if pool := item.stash.get(_POOL, None):
            pool.check()
