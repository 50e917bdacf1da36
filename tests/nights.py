"""Cases, failures and nightly runs on the fake engine, for the tests of what they come to."""

from fake_slurm import OK

from lab.campaign.matrix import MatrixOptions
from lab.case import load
from lab.cli.publishing import ReportFiles
from lab.nightly import run as nightly
from lab.nightly.comparisons import Wanted
from lab.trial.runner import LocalRunner

PUBLISH = ReportFiles(None, None, None).write


def bug(tmp_path, name="a-bug", **keys):
    """A case whose step `trigger` is to make the controller abort."""
    content = {
        "title": "A bug",
        "scheduler": "slurm",
        "steps": {"run": "trigger"},
        "witness": {"run": "true"},
        "failure": {"daemon": "slurmctld", "signal": 6},
    }
    return load.from_dict(tmp_path / f"{name}.yaml", content | keys)


def own_crash(node):
    node.crash("slurmctld", 6)


def other_crash(node):
    node.crash("munged")


def exits(daemon, message):
    def end(node):
        node.end(daemon, status=1, message=message)
        node.start(daemon)

    return end


def interruption(_):
    raise KeyboardInterrupt


def in_turn(runtime, *triggers):
    """Let each `trigger` that is run do what the next of these lists. Any after the last does nothing."""
    turns = iter(triggers)

    def trigger(node):
        for action in next(turns, ()):
            action(node)
        return OK

    runtime.on("^trigger$", trigger)
    runtime.on("/proc/self/maps", lambda _: OK)


def night(runtime, tmp_path, *cases, accepted=(), hunt=0, specs=("debian:trixie",), wanted=None, **options):
    chosen = MatrixOptions(cases, specs, tmp_path / "runs", parallel_pools=1, **options)
    reasons = dict.fromkeys(accepted, "we live with it")
    return nightly.run_nightly(
        LocalRunner(runtime), chosen, tmp_path / "baseline.json", hunt, PUBLISH, reasons, wanted or Wanted()
    )
