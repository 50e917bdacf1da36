import typer

from lab.cli.common import RUNS, AsJson, CaseName, Out, ReleaseSpecs, print_json, working
from lab.errors import InputError


def bisect(name: CaseName, release: ReleaseSpecs = None, out: Out = RUNS, json: AsJson = False) -> None:
    """Find where a case's failure was fixed or introduced.

    Give a list of releases, or just two official versions to search all that lie between.

    Exit status: 0 a boundary was found, 1 there is none, 125 none among the releases that could be tested.
    """
    from lab.campaign import candidates
    from lab.case import catalog
    from lab.report import bisection
    from lab.trial.folder import write_json
    from lab.trial.series import new_folder

    case, specs = catalog.find(name), list(dict.fromkeys(release or ()))
    if len(specs) < 2:
        raise InputError("bisect needs at least two different releases: give --release for each")
    if not case.definition.failure or not case.definition.witness:
        raise InputError(
            f"{case.name} needs a `failure` to follow, and a `witness` to call any release clean"
        )
    folder = new_folder(out, f"bisect-{case.name}")
    with working():
        search = candidates.search(case, specs, folder)
    result = {"case": case.name} | bisection.as_json(search, folder)
    write_json(folder / "bisect.json", result)
    if json:
        print_json(result)
    else:
        bisection.show(search, folder)
    raise typer.Exit(bisection.status_of(search))
