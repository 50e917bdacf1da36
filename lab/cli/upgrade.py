from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lab.cli.common import RUNS, AsJson, CaseNames, Jobs, Out, SchedulerName, print_json, working
from lab.cli.reports import Html
from lab.errors import InputError

if TYPE_CHECKING:
    from lab.schedulers.protocol import Role


def upgrade(
    old: Annotated[str, typer.Option("--from", metavar="SPEC", help="The release that the site has.")],
    new: Annotated[str, typer.Option("--to", metavar="SPEC", help="The release that it is to get.")],
    scheduler: SchedulerName = "htcondor",
    site: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The site's config.d or slurm.conf.")
    ] = None,
    playbook: Annotated[
        Path | None,
        typer.Option(metavar="FILE", exists=True, dir_okay=False, help="The site's Ansible playbook."),
    ] = None,
    group: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=ROLE", help="Put a role's nodes in this Ansible group too."),
    ] = None,
    jobs_from: Annotated[Path | None, typer.Option(metavar="DIR", help="The site's own job files.")] = None,
    order: Annotated[
        str | None, typer.Option(metavar="ROLE,...", help="Such as worker,manager,submit.")
    ] = None,
    rollback: Annotated[
        bool, typer.Option("--rollback", help="Go back afterwards, and check again.")
    ] = False,
    case: CaseNames = None,
    jobs: Jobs = None,
    html: Html = None,
    out: Out = RUNS,
    json: AsJson = False,
) -> None:
    """Rehearse a site's move to another release, and answer go or no-go.

    Exit status: 0 go, 1 no-go, 125 inconclusive.
    """
    from lab import schedulers
    from lab.case import catalog
    from lab.release import image
    from lab.report import upgrade as report
    from lab.site import gather
    from lab.site.site import Site
    from lab.trial.folder import write_json
    from lab.trial.series import new_folder
    from lab.upgrade import bugs, move, own_jobs
    from lab.upgrade.findings import Findings

    chosen, cases = schedulers.named(scheduler), catalog.chosen(case)
    rehearsal = chosen.rehearsal()
    roles = [_role(word) for word in order.split(",")] if order else list(rehearsal.stages)
    if sorted(roles) != sorted(rehearsal.stages):
        raise InputError(f"--order must name each of {', '.join(rehearsal.stages)} once")
    groups = {name: _role(role) for name, _, role in (each.partition("=") for each in group or ())}
    wishes = move.Wishes(roles, rollback, *(own_jobs.read(jobs_from, rehearsal) if jobs_from else ()))
    config = gather.from_folder(site, chosen) if site and not playbook else Site()
    with working():
        before, after = (image.obtain(image.Order(spec, chosen.name)) for spec in (old, new))
        found = Findings(
            before, after, gather.from_playbook(playbook, site, before, groups) if playbook else config
        )
        if warning := rehearsal.jump_warning(before.version, after.version):
            found.warn(warning)
        folder = new_folder(out, "upgrade")
        accepted = move.rehearse(found, wishes, folder / "pool")
        if found.decision != "inconclusive":
            bugs.weigh(found, cases, accepted, folder, jobs)
    write_json(folder / "upgrade.json", report.as_json(found, folder))
    for path in filter(None, (folder / "report.html", html)):
        path.write_text(report.page(found), "utf-8", "replace")
    if json:
        print_json(report.as_json(found, folder))
    else:
        report.show(found, folder)
    raise typer.Exit(found.status)


def _role(word: str) -> "Role":
    from lab.site.tree import ROLE_NAMES, role_named

    if role := role_named(word.strip()):
        return role
    raise InputError(f"unknown role '{word}'; choose from {', '.join(ROLE_NAMES)}")
