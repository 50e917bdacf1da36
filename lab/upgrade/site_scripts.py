"""The site's own scripts, cron jobs and hooks. Each is held to how it ended on the old release."""

import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from lab.errors import InputError
from lab.paths import HOME, USER
from lab.runtime.files import File
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile
from lab.site.folder import files_in
from lab.trial.recording import Recording
from lab.upgrade.record import ScriptRun
from lab.upgrade.workload import Workload

_FOLDER, _COPY = "/srv/site-scripts", f"{HOME}/site-scripts"
_SECONDS = 20
_PRINTED = "batchlab-it-has-printed"


def read(folder: Path) -> list[SiteFile]:
    """Read the folder that `--scripts` names. Those of its files that begin with `#!` are run."""
    files = files_in(folder)
    if not any(map(_is_script, files)):
        raise InputError(f"{folder} holds no script; each must begin with #!")
    return files


def _is_script(file: SiteFile) -> bool:
    return file.text.startswith("#!")


def run_all(
    recording: Recording,
    workload: Workload,
    files: Sequence[SiteFile],
    roles: Iterable[Role],
    *,
    show_output: bool,
) -> dict[str, ScriptRun]:
    """Run each script on the submit node, and each cron job and hook where the scheduler has it.

    Without `show_output`, only the errors of one that fails are kept: its output may be rows of the site's database.
    """
    pool, runs = recording.pool, {}

    def run(name: str, role: Role, user: str, command: str) -> None:
        ending = (
            f'[ -s "$out" ] && echo {_PRINTED} && {"((status)) && tail -n 3 $out" if show_output else "true"}'
        )
        whole = f'out=$(mktemp); ({command}) > "$out"; status=$?; {ending}; rm "$out"; exit $status'
        result = pool.run(pool.targets(role)[0], user, whole, _SECONDS, recording.waiter.tick)
        errors, has_printed, output = result.output.partition(f"{_PRINTED}\n")
        errors = re.sub(r"(?m)^\++ .*\n?", "", errors)  # what `set -x` prints has the values of variables
        tail = replace(result, output=errors if errors.strip() else output).tail
        runs[name] = ScriptRun(
            status=result.status, timed_out=result.timed_out, tail=tail, has_printed=bool(has_printed)
        )

    if files:
        node = pool.targets("submit")[0]
        node.put(
            {
                f"{_FOLDER}/{file.path}": File(file.text if _is_script(file) else file.content, 0o755)
                for file in files
            }
        )
        node.run(f"rm -rf {_COPY} && cp -r {_FOLDER} {_COPY}", user=USER).check("copying the site's scripts")
    for file in filter(_is_script, files):
        folder, name = shlex.quote(f"{_COPY}/{file.path.parent}"), shlex.quote(f"./{file.path.name}")
        run(str(file.path), "submit", USER, f"cd {folder} && {name}")
    for role in roles:
        for line in (
            workload.ask("hooks", node=role, user="root").check("listing the site's hooks").splitlines()
        ):
            name, _, command = line.partition(" ")
            run(f"{name} on the {role} nodes", role, "root", command)
    return runs
