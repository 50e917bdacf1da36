from pathlib import Path
from typing import Annotated

import typer

from lab.cli.common import RUNS, AsJson, CaseName, Jobs, Out, ReleaseSpec, print_json, working
from lab.errors import InputError, LabError


def shrink(
    name: CaseName,
    release: ReleaseSpec = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the case here too.")
    ] = None,
    minutes: Annotated[
        float, typer.Option(min=0, metavar="M", help="Settle for the smallest case so far by then.")
    ] = 30,
    jobs: Jobs = None,
    out: Out = RUNS,
    json: AsJson = False,
) -> None:
    """Drop a case's steps, lines, settings and nodes while the same failure still appears.

    Exit status: 0 a case was written, 125 the case does not give its failure.
    """

    from lab.campaign import crowd
    from lab.case import catalog, document
    from lab.hunt import likeness, pieces
    from lab.hunt.shrink import Shrinker, self_contained
    from lab.release.choice import choose
    from lab.report import as_json, terminal, words
    from lab.trial.series import new_folder

    case = catalog.find(name)
    if output and output.exists():
        raise InputError(f"{output} exists already; name a new file")
    with working(), crowd.hushed():
        chosen, _ = choose(case.definition, release)
        folder = new_folder(out, f"shrink-{case.name}")
        shrinker = Shrinker(chosen, folder, jobs or crowd.bearable(), 60 * minutes)
        if not (shrunk := shrinker.shrink(self_contained(case))):
            raise LabError(
                f"{case.name} does not give its failure on {chosen.version}; `batchlab repro` shows why"
            )
    content: dict[str, object] = (
        {"failure": likeness.signature(shrunk.failure.example)} if not case.definition.failure else {}
    )
    content |= {"trials": shrunk.trials_needed} if shrunk.hits < shrunk.trials else {}
    for path in filter(None, (folder / f"{case.name}.yaml", output)):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(document.dump(shrunk.content | content))
    before, after = shrunk.before, pieces.size(shrunk.content)
    if json:
        figures = {"before": before, "after": after, "hits": shrunk.hits, "trials": shrunk.trials}
        result = {
            "case_file": str(path),
            "failure": as_json.failure(shrunk.failure),
            "finished": shrunk.finished,
        }
        print_json(result | figures | {"run_dir": str(folder)})
        return
    terminal.say(
        f"\nFrom {before} steps and settings to {after}"
        + (", when the time ran out" * (not shrunk.finished)),
        "bold",
    )
    terminal.fields(
        Failure=words.headline(shrunk.failure.example),
        Hit_rate=f"{shrunk.hits} of {shrunk.trials}",
        Case=terminal.shown(path.absolute()),
        Witness="kept as it was; check on a fixed release that it is still seen"
        if case.definition.witness
        else None,
    )
