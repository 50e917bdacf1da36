"""Tries the site's cgroups, on each side, in a pool whose one worker is a virtual machine.

The pool that goes through the stages is one of containers, since a guest can have neither a fast clock nor another
release laid over it.
"""

import logging
import re
import shlex
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lab.case import load
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Case
from lab.errors import NotApplicable
from lab.pool import topology
from lab.runtime.protocol import Runtime
from lab.schedulers.site_files import SiteFile
from lab.site import changes
from lab.site.cases import at_site
from lab.site.site import Site, SkippedSetting
from lab.trial.run import quiet_trials
from lab.trial.runner import LocalRunner
from lab.upgrade.observe import workload
from lab.upgrade.record import GUEST_SIDES, RehearsalRecord
from lab.upgrade.site_pool import SitePool

log = logging.getLogger(__name__)

_SCRIPT = "/usr/local/bin/lab-confinement"
_JOBS = ("stays", "within", "over", "cache")
_PATH_IN_A_CGROUP = re.compile(r"/sys/fs/cgroup(?:/(?:[\w.*@:-]|\$\{[^}]*\}|\$\w+|\{\w*\}|%[sd])+)+")


def observe(
    runtime: Runtime,
    record: RehearsalRecord,
    site_pool: SitePool,
    accepted: Site,
    folder: Path,
    vm: bool | None,
) -> bool:
    """Run the same jobs in a guest on each side, if `vm` or the site asks for that. Return whether it was done."""
    if not (vm or _is_called_for(record, site_pool)):
        return False
    if why := "it was given --no-vm" if vm is False else why_not(runtime, record, site_pool):
        record.not_rehearsed.append(SkippedSetting("a worker with cgroups", "the pool", why))
        return False
    case = _case(record.old.scheduler, site_pool)
    for name, release, site in zip(
        GUEST_SIDES, (record.old, record.new), (site_pool.site, accepted), strict=True
    ):
        log.info("Trying memory limits and cgroups in a virtual machine, on %s", release.version)
        with quiet_trials():
            LocalRunner(runtime).run_trial(at_site(case, site), release, folder / name)
    return True


def why_not(runtime: Runtime, record: RehearsalRecord, site_pool: SitePool) -> str | None:
    """Return why the site cannot be tried in a guest, if it cannot. Otherwise the guests' images are built by then."""
    if why := site_pool.profile.why_no_guest(site_pool.site.all_files):
        return why
    try:
        for release in (record.old, record.new):
            topology.resolve(runtime, release, PoolSpec(workers=1, vm=("worker",)))
    except NotApplicable as error:
        return str(error)
    return None


def _is_called_for(record: RehearsalRecord, site_pool: SitePool) -> bool:
    """Return whether a side uses cgroups, and the change is one that a worker without them could hide."""
    old, new = site_pool.site, site_pool.new_site
    if not any(site_pool.profile.uses_cgroups(each.values.get("worker", {})) for each in (old, new)):
        return False
    if not record.is_one_build:
        return True
    in_a_guest, in_a_container = changes.between(old.in_guests(), new.in_guests()), changes.between(old, new)
    return _files_on_cgroups(old) != _files_on_cgroups(new) or any(
        (in_a_guest.get(name) and not reaches)
        or re.fullmatch(site_pool.profile.bears_on_limits, name.lower())
        for name, reaches in in_a_container.items()
    )


def _files_on_cgroups(site: Site) -> dict[str, bytes]:
    """Return the content of the files that only a guest gets, or that name a path in the cgroup tree."""
    plain, files = site.files.get("worker", {}), site.in_guests().files.get("worker", {})
    return {path: file.data for path, file in files.items() if path not in plain or cgroup_paths([file])}


def cgroup_paths(files: Iterable[SiteFile]) -> list[str]:
    """Return the paths in the cgroup tree that these scripts name, with a `*` for each part that they fill in."""
    found = (path for file in files if file.is_text for path in _PATH_IN_A_CGROUP.findall(file.text))
    return sorted({re.sub(r"(\$\{[^}]*\}|\$\w+|\{\w*\}|%[sd])+", "*", path) for path in found})


def _case(scheduler: str, site_pool: SitePool) -> Case:
    sites = (site_pool.site, site_pool.new_site)
    code = [file for site in sites for file in site.all_files if file.is_code]
    paths = cgroup_paths([*code, *site_pool.inputs.scripts])
    files = workload.programs(site_pool.profile) | {
        _SCRIPT: Path(workload.__file__).with_name("confinement.sh").read_text(),
        "/etc/batchlab/cgroup-paths": "".join(f"{path}\n" for path in paths),
    }

    def on_the_worker(function: str) -> dict[str, object]:
        return {"run": f"{_SCRIPT} {function}", "node": "worker", "user": "root"}

    fates = f"{workload.SCRIPT} confined_fates"
    content = {
        "title": "Jobs meet their limits in a virtual machine",
        "scheduler": scheduler,
        "pool": {"workers": 1, "vm": ["worker"], "files": {"all": files}},
        "steps": [
            on_the_worker("prepare"),
            {"run": " && ".join(shlex.join([workload.SCRIPT, "submit_confined", name]) for name in _JOBS)},
            {"wait": on_the_worker("is_running")},
            on_the_worker("look"),
        ],
        "witness": {"run": f"test $({fates} | grep -vc queued) = {len(_JOBS)}", "timeout": 120},
        "observe": [{"name": "jobs", "run": fates}, {"name": "worker", **on_the_worker("report")}],
        "settle": 1,
    }
    return replace(load.from_dict(Path("guest"), content), name="guest")
