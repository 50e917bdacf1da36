from lab.cli import params
from lab.cli.common import print_result, working


def bisect(
    name: params.CaseName,
    release: params.ReleaseSpecs = None,
    base: params.Base = None,
    out: params.Out = params.RUNS,
    json: params.AsJson = False,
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
    print_result(result, json, show)
