"""The `batchlab` command.

Commands import what they need when they run, so `--help` and completion never wait for docker or Ansible.
"""

import io
import json
import sys
from typing import Annotated, cast

import typer

from lab.cli import (
    bisect,
    bundle,
    cases,
    clean,
    doctor,
    down,
    hunt,
    matrix,
    nightly,
    ps,
    releases,
    report,
    repro,
    shell,
    show,
    shrink,
    triage,
    up,
    upgrade,
)
from lab.errors import Exit, LabError

app = typer.Typer(
    help="Reproduce HTCondor and Slurm daemon failures on real pools in containers.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (
    repro.repro,
    matrix.matrix,
    nightly.nightly,
    report.report,
    show.show,
    bisect.bisect,
    upgrade.upgrade,
    hunt.hunt,
    shrink.shrink,
    triage.triage,
    bundle.bundle,
    cases.cases,
    releases.releases,
    up.up,
    ps.ps,
    shell.shell,
    down.down,
    clean.clean,
    doctor.doctor,
):
    app.command()(_command)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib import metadata

        print(f"batchlab {metadata.version('batchlab')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the command line, and turn every error into one message and an exit status."""
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    try:
        app(prog_name="batchlab")
    except SystemExit as end:
        # git would take a mistyped option for a bad commit.
        sys.exit(Exit.ABORT_BISECT if end.code == Exit.USAGE and "--git-bisect" in sys.argv else end.code)
    except LabError as error:
        _fail(str(error), error.status)
    except OSError as error:
        _fail(
            f"{error.strerror or error}" + (f": {error.filename}" if error.filename else ""),
            Exit.INCONCLUSIVE,
        )
    except Exception:
        # Python's own status would be 1, which scripts take for a verdict.
        sys.excepthook(*sys.exc_info())
        _fail("this is a bug in batchlab; please report it with the lines above", Exit.INCONCLUSIVE)


def _fail(message: str, status: Exit) -> None:
    print(f"batchlab: {message}", file=sys.stderr)
    if "--json" in sys.argv:
        print(json.dumps({"error": message, "status": int(status)}, indent=2))
    sys.exit(status)
