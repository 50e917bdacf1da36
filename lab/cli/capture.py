from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lab.case.spans import DAY
from lab.cli import params
from lab.cli.common import listed, print_result, working
from lab.errors import InputError

if TYPE_CHECKING:
    from lab.capture.site import CaptureResult


def capture(
    scheduler: params.SchedulerName = "htcondor",
    out: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="The new folder for the site.")
    ] = None,
    hosts: Annotated[
        list[str] | None,
        typer.Option(
            "--host",
            metavar="HOST",
            help="Over ssh; one of each role and kind [default: this machine]. Repeatable.",
        ),
    ] = None,
    pool: Annotated[str | None, typer.Option("--pool", metavar="NAME", help="A lab pool that is up.")] = None,
    script: Annotated[
        bool,
        typer.Option("--script", help="Print a shell script that does it, for a site that installs nothing."),
    ] = False,
    days: Annotated[
        float, params.span_option("How far back jobs go: days, or a span such as 2w.", DAY, DAY, 366 * DAY)
    ] = 7,
    real_names: Annotated[
        bool, typer.Option("--real-names", help="Do not give users made-up names.")
    ] = False,
    json: params.AsJson = False,
) -> None:
    """Collect a live site's config, machines, accounting rules and jobs, for `upgrade --site`. It only reads."""
    from lab import schedulers
    from lab.capture import hosts as machines
    from lab.capture import script as capture_script
    from lab.capture import site

    chosen = schedulers.named(scheduler)
    if days != int(days):
        raise InputError("--days takes whole days, since jobs are collected a day at a time")
    days = int(days)
    if sum(map(bool, (hosts, pool, script))) > 1:
        raise InputError("give only one of --host, --pool and --script")
    if script:
        print(capture_script.written(chosen, days, "" if real_names else capture_script.OWN_SALT), end="")
        return
    if out is None:
        raise InputError("give --out, with the folder that the site is to be written to")
    if pool:
        with working() as runtime, machines.of_a_pool(runtime, pool, chosen.name) as nodes:
            result = site.capture(chosen, nodes, out, days, real_names=real_names)
    else:
        named = [machines.over_ssh(name) for name in dict.fromkeys(listed(hosts))]
        result = site.capture(chosen, named or [machines.this_machine()], out, days, real_names=real_names)
    print_result(result, json, _show)


def _show(result: "CaptureResult") -> None:
    from lab.report.terminal import say
    from lab.text.wording import counted

    machines = f", {counted(result.machines, 'machine')}" if result.machines else ""
    names = "their real names" if result.has_real_names else "made-up names"
    say(f"Wrote {result.out}: {counted(result.files, 'file')} from {', '.join(result.hosts)}{machines},")
    say(f"and {counted(result.jobs, 'job')} of {counted(result.users, 'user')} with {names}.")
    for problem in result.problems:
        say(f"  - {problem}", "yellow")
    say(f"Copy it, change the copy, and give both to `batchlab upgrade --site {result.out} --new-site COPY`.")
