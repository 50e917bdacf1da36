import typer

from lab.cli.common import RUNS, AsJson, Base, CaseName, Out, ReleaseSpecs, print_json, working


def bisect(
    name: CaseName, release: ReleaseSpecs = None, base: Base = None, out: Out = RUNS, json: AsJson = False
) -> None:
    """Find where a case's failure was fixed or introduced.

    Give a list of releases, or just two official versions to search all that lie between.

    Exit status: 0 a boundary was found, 1 there is none, 125 none among the releases that could be tested.
    """
    from lab.campaign.bisect import run_bisect
    from lab.catalog import catalog
    from lab.report.bisect import show

    case = catalog.find(name)
    with working() as runtime:
        result = run_bisect(runtime, case, release or (), out, base)
    if json:
        print_json(result)
    else:
        show(result)
    raise typer.Exit(result.status)
