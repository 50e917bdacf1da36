"""Runs the site's own scripts, cron jobs, hooks and transfer plugins, and records how each one ends."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lab.errors import InputError
from lab.node.files import File
from lab.node.paths import HOME, USER
from lab.runtime.node import Node
from lab.schedulers.site_files import SiteFile
from lab.schedulers.upgrading import UpgradeProfile
from lab.site.folder import files_in, is_a_backup
from lab.trial.recording import Recording
from lab.upgrade.checkers.error_lines import IN_A_LOG, IN_ANY_OUTPUT, errors_in
from lab.upgrade.checkers.work_checks import script_fault
from lab.upgrade.observe.script_output import changed_line
from lab.upgrade.observe.workload import Workload
from lab.upgrade.record import ScriptRun

_FOLDER, _COPY = "/srv/site-scripts", f"{HOME}/site-scripts"
_SECONDS = 20
_OUTPUT, _FAILED_TOOLS = "batchlab-its-output", "batchlab-its-failed-tools"
# A script may hide a tool's errors and its status, so it gets tools that note their own failure.
_TOOLS = "/var/tmp/lab-tools"
_TOOL = """#!/bin/bash
"$(PATH=${PATH//"${0%/*}:"} type -P "${0##*/}")" "$@"
status=$?
((status == 0 || status >= 128)) || echo "${0##*/}" 2> /dev/null >> "$BATCHLAB_FAILED_TOOLS"
exit $status
"""


def read(folder: Path) -> list[SiteFile]:
    """Read the folder that `--scripts` names. Those of its files that begin with `#!` are run."""
    files = files_in(folder)
    if not any(map(_is_run, files)):
        raise InputError(f"{folder} holds no script; each must begin with #!")
    return files


def _is_run(file: SiteFile) -> bool:
    return file.is_script and not is_a_backup(file)


@dataclass(frozen=True)
class _Command:
    node: Node
    user: str | None
    """A hook has none, and runs as root."""
    text: str


class SiteScripts:
    """Runs each script on the submit node, and each cron job and hook where the scheduler has it.

    Without `show_output`, nothing is kept of what one prints but its errors: that may be rows of the site's database.
    """

    def __init__(
        self, recording: Recording, workload: Workload, files: Sequence[SiteFile], *, show_output: bool
    ) -> None:
        self._recording, self._workload, self._files = recording, workload, files
        self._show_output = show_output
        self._printed: dict[str, list[str]] = {}
        """What each printed in two runs on the old release. That stays in memory, since it may be anything."""

    def run_all(self, profile: UpgradeProfile, before: Mapping[str, ScriptRun]) -> dict[str, ScriptRun]:
        """Return how each one ended. One that does worse than `before` gets a second try, in case that was chance."""
        pool, commands = self._recording.pool, {}
        for file in filter(_is_run, self._files):
            folder, name = shlex.quote(f"{_COPY}/{file.path.parent}"), shlex.quote(f"./{file.path.name}")
            commands[str(file.path)] = _Command(pool.targets("submit")[0], USER, f"cd {folder} && {name}")
        for role in profile.stages:
            for line in (
                self._workload.ask("hooks", node=role, user="root").check("listing hooks").splitlines()
            ):
                name, _, command = line.partition(" ")
                commands[f"{name} on the {role} nodes"] = _Command(pool.targets(role)[0], None, command)
        watching = {
            name: commands.pop(name) for name in list(commands) if re.match(profile.watches_jobs, name)
        }
        self._copy_scripts()
        earlier_jobs = self._jobs()
        runs = self._run_each(commands, before)
        if watching:
            node = self._workload.keep_a_worker_busy()
            runs |= self._run_each(
                {name: replace(each, node=node) for name, each in watching.items()}, before
            )
        if submitted := self._jobs() - earlier_jobs:
            self._workload.ask("remove", *sorted(submitted), user="root")
        return runs

    def _run_each(
        self, commands: Mapping[str, _Command], before: Mapping[str, ScriptRun]
    ) -> dict[str, ScriptRun]:
        for node in {each.node.name: each.node for each in commands.values()}.values():
            tools = self._workload.ask("tools", node=node.name).output.split()
            node.put({f"{_TOOLS}/{tool}": File(_TOOL, 0o755) for tool in tools})
        runs = {name: self._run(name, command, is_first=not before) for name, command in commands.items()}
        for name, command in commands.items():
            if not before and runs[name].has_printed and runs[name].has_worked:
                self._run(name, command, is_first=True)  # to learn what in its output is steady
            elif name in before and script_fault(before[name], runs[name]):
                runs[name] = self._run(name, command, is_first=False)
        return runs

    def _copy_scripts(self) -> None:
        if self._files:
            node = self._recording.pool.targets("submit")[0]
            node.put({f"{_FOLDER}/{file.path}": File(file.data, 0o755) for file in self._files})
            node.run(f"rm -rf {_COPY} && cp -r {_FOLDER} {_COPY}", user=USER).check(
                "copying the site's scripts"
            )

    def _jobs(self) -> set[str]:
        return set(self._workload.ask("job_ids", user="root").check("listing the jobs").split())

    def _run(self, name: str, command: _Command, *, is_first: bool) -> ScriptRun:
        user = command.user
        earlier_jobs = self._jobs() if user else set()
        whole = (
            f"out=$(mktemp); export BATCHLAB_FAILED_TOOLS=$out.tools; (PATH={_TOOLS}:$PATH; {command.text}) > $out; "
            f"status=$?; echo {_OUTPUT}; tail -c 16384 $out; echo {_FAILED_TOOLS}; sort -u $out.tools 2> /dev/null; "
            "rm -f $out $out.tools; exit $status"
        )
        # A script may wait for a job, and so for the site's timers.
        seconds = _SECONDS + self._workload.cycle_seconds
        result = command.node.run(
            whole, user=user or "root", timeout=seconds, tick=self._recording.waiter.tick
        )
        errors, _, rest = result.output.partition(f"{_OUTPUT}\n")
        output, _, tools = rest.rpartition(f"{_FAILED_TOOLS}\n")
        errors = re.sub(r"(?m)^\++ .*\n?", "", errors)  # what `set -x` prints has the values of variables
        errors, output = map(self._recording.folder.case.site.secrets.mask, (errors, output))
        last_words = errors if errors.strip() or result.ok or not self._show_output else output
        changed = None
        if is_first:
            self._printed.setdefault(name, []).append(output)
        elif len(printed := self._printed.get(name, ())) > 1 and (lines := changed_line(printed, output)):
            changed = "`{:.200}` is now `{:.200}`".format(*lines) if self._show_output else "a line is gone"
        return ScriptRun(
            changed_output=changed,
            status=result.status,
            timed_out=result.timed_out,
            tail=replace(result, output=last_words).tail,
            has_printed=bool(output),
            errors=errors_in(errors, IN_A_LOG) + errors_in(output, IN_ANY_OUTPUT),
            failed_tools=tools.split(),
            submitted=len(self._jobs() - earlier_jobs) if user else 0,
            is_a_hook=not user,
        )
