from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

import typer

from lab.cli import params
from lab.cli.common import print_json, print_result, releases_by_node, working
from lab.errors import Exit, InputError
from lab.text import wording


def repro(
    name: Annotated[
        str,
        typer.Argument(
            metavar="CASE",
            help="A catalog name, a case file, or a submit file or batch script.",
            autocompletion=params.complete_case,
        ),
    ],
    release: params.ReleaseSpec = None,
    release_for: params.ReleasesFor = None,
    known: Annotated[
        list[str] | None,
        typer.Option("--case", metavar="PATH", help="More cases that count as known bugs. Repeatable."),
    ] = None,
    base: params.Base = None,
    debug: params.Debug = False,
    site: params.SiteFolder = None,
    runs: params.Runs = None,
    expect: Annotated[
        Literal["reproduced", "clean", "other-failure", "inconclusive"] | None,
        typer.Option(case_sensitive=False, help="Expect this, whatever the case says of the version."),
    ] = None,
    workaround: Annotated[bool, typer.Option("--workaround", help="Run the case's workaround.")] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Leave the pool up afterwards.")] = False,
    until: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Stop after step N, and leave the pool up.")
    ] = None,
    pool: Annotated[
        str | None,
        typer.Option("--pool", metavar="NAME", help="Run on this pool, which is up, and leave it up."),
    ] = None,
    vm: params.Vm = False,
    memcheck: params.Memcheck = False,
    memcheck_only: params.MemcheckOnly = None,
    real_time: params.RealTime = False,
    git_bisect: Annotated[
        bool,
        typer.Option(
            "--git-bisect", help="Exit for `git bisect run`: 0 clean, 1 reproduced, 125 anything else."
        ),
    ] = False,
    out: params.Out = params.RUNS,
    json: params.AsJson = False,
) -> None:
    """Run a case on a fresh pool, and give the verdict. Or run one job on a site, and say what became of it.

    Exit status: 0 as expected, 1 not as expected, 2 bad input, 125 inconclusive, 130 interrupted.
    """
    from lab.case import load
    from lab.case.steps import count
    from lab.case.verdict import Expected
    from lab.catalog import catalog
    from lab.catalog.known_bugs import Catalog
    from lab.cli import images
    from lab.report import job as job_report
    from lab.report.series import show
    from lab.site.cases import at_site, for_its_pool
    from lab.site.load import from_folder
    from lab.trial.runner import LocalRunner
    from lab.trial.series import git_bisect_status, run_on_kept_pool, run_series
    from lab.upgrade.replay import one_job

    if name.lower() not in catalog.names() and (scheduler := one_job.scheduler_of(Path(name), site)):
        of_a_case = (
            release_for,
            known,
            debug,
            runs,
            expect,
            workaround,
            keep,
            pool,
            vm,
            memcheck,
            memcheck_only,
            real_time,
            git_bisect,
        )
        if any(of_a_case) or until is not None:
            raise InputError(f"{name} is a job, which takes only --site, --release and --base")
        with working() as runtime:
            spec = release or scheduler.default_releases[0]
            images.announce(runtime, images.on_each([spec], scheduler.name, (), base))
            job = one_job.run(runtime, scheduler, Path(name), site, release, base, out)
        print_result(job, json, job_report.show)

    # git would take status 2 for a bad commit.
    with _bad_input_means(Exit.ABORT_BISECT if git_bisect else Exit.USAGE):
        own_cases = [*catalog.named(known), catalog.find(name)]
        case = load.with_memcheck(own_cases[-1], memcheck_only or memcheck)
        case = load.with_pool(case, vm=[*case.definition.pool.vm, "worker"]) if vm else case
        case = load.in_real_time(case) if real_time else case
        case = load.with_releases(case, releases_by_node(release_for))
        if workaround:
            case = case.with_workaround()
        if pool is not None and (
            any((release, release_for, base, debug, site, vm, memcheck, memcheck_only, real_time, git_bisect))
        ):
            raise InputError(
                "with --pool, the release, the site, the clock, --vm and --memcheck are the pool's own"
            )
        if until is not None and until > (steps := count(case.definition.steps)):
            raise InputError(
                f"--until {until}: the case has {wording.counted(steps, 'step')}, with its repeats written out"
            )
        if pool is not None or until is not None:
            if (runs or 1) > 1:
                raise InputError("--pool and --until run one trial, so they do not go with --runs")
            runs, keep = 1, True
        if keep and (runs or case.definition.trials) > 1:
            raise InputError("--keep leaves one trial's pool up, so it needs --runs 1")
        if git_bisect and not release:
            raise InputError("--git-bisect needs --release, with the path of the build to test")
    expected = Expected(expect) if expect else None
    if git_bisect:
        expected = expected or Expected.CLEAN
    with working() as runtime, _bad_input_means(Exit.INCONCLUSIVE if git_bisect else Exit.USAGE):
        runner = LocalRunner(runtime, Catalog(own_cases), keep=keep, until=until)
        if pool is not None:
            result = run_on_kept_pool(runner, case, pool, out, expect=expected)
        else:
            chosen, notes = images.choose(runtime, case.definition, release, base, debug)
            if site:
                loaded = from_folder(runtime, site, chosen)
                case, notes = at_site(case, loaded), [*notes, str(for_its_pool(loaded, case).coverage())]
            result = run_series(runner, case, chosen, out, runs=runs, expect=expected, once=keep, notes=notes)
    status = git_bisect_status(result, case.definition) if git_bisect else result.status
    if json:
        print_json(result.model_copy(update={"status": status}))
    else:
        untried = None if workaround else case.definition.workaround
        show(result, untried.summary if untried else None)
    raise typer.Exit(status)


@contextmanager
def _bad_input_means(status: Exit) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.status = status
        raise
