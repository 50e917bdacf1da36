"""Finds the logs that a case waits for or searches, although nothing in its pool would write them.

A log may be any file in a user's home. So a name passes if a daemon writes it, or if a command, a job file or a
setting of the case has it. There a variable, as in out.$(Process) or job-%j.out, stands for anything.
"""

import difflib
import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from lab import schedulers
from lab.case import templates
from lab.case.checks import LogCheck
from lab.case.conditions import Logged
from lab.case.schema import Case
from lab.case.steps import Place, Submit
from lab.errors import InputError
from lab.schedulers.protocol import Scheduler, nodes_of

# The logs of the lab's own agent, beside one .out file for each process that it starts.
_OF_THE_LAB = (
    *("syslog", "supervisor.log", "hibernation.log", "ledger.jsonl", "boot.out"),
    *("console.log", "power.log"),  # a virtual machine's
)
# The logs that are no daemon's main one.
_SIDE_LOGS = {
    "htcondor": (
        *("EventLog", "MatchLog", "SchedAuditLog", "SharedPortAuditLog", "XferStatsLog", "TransfererLog"),
        *("ToolLog", "KernelTuning.log", "transfer_history", "dprintf_failure"),
    ),
}
# Schedulers and tools give these names to a job's files unasked.
_OF_JOBS = ("slurm-*.out", "nohup.out", "_condor_std*")
_OF_A_DAG = (".dagman.*", ".nodes.log", ".lib.*", ".metrics", ".rescue*", ".condor.sub", ".lock")
_VARIABLE = re.compile(
    r"\$+\w{0,30}\([^()\n]{0,200}\)+|\$?\{[^{}\s]{0,200}\}|\$[\w$!@]+|%\d*[A-Za-z]|`[^`\n]{0,200}`"
)
# A file whose name is variables alone, once each of those is a star.
_ANY_NAME = re.compile(
    r"""(?i)(>|-[oe]|\b(output|error|log) *=) *['"]?([\w./*-]{0,200}/)?\*[*._-]*(?![\w*./-])"""
)


def mistakes(case: Case) -> Iterator[tuple[Place, str]]:
    """Yield the place and the problem of each such log. The case must have no other mistake."""
    wanted = [(place, part) for place, part in case.definition.parts() if isinstance(part, Logged | LogCheck)]
    if not wanted:
        return
    scheduler, text = schedulers.named(case.definition.scheduler), _all_that_writes(case)
    for place, part in wanted:
        if problem := _wrong_name(part.log, scheduler, text):
            yield (*place, "log"), problem
        elif problem := _wrong_node(part, case, scheduler, text):
            yield (*place, "node"), problem


def _all_that_writes(case: Case) -> str:
    """Return the case's commands, job files and config."""
    definition, pool = case.definition, case.definition.pool
    texts = [*pool.config.values(), *pool.environment.values()]
    texts += [text for files in pool.files.values() for pair in files.items() for text in pair]
    texts += definition.workaround.config.values() if definition.workaround else ()
    for _, part in definition.parts():
        texts += [getattr(part, "run", ""), getattr(part, "reconfigure", ""), *getattr(part, "each", ())]
        if isinstance(part, Submit):
            with suppress(InputError):
                texts += templates.job_file(case, part)
    return "\n".join(dict.fromkeys(texts))


def _main_logs(scheduler: Scheduler) -> list[str]:
    return [daemon.log for daemon in scheduler.daemons.values() if daemon.log and not daemon.runs_as_job]


def _is_written_unasked(name: str, scheduler: Scheduler) -> bool:
    """Return whether a name or a glob is that of a log of the daemons or the lab. A slot or a time may follow it."""
    logs = [*_main_logs(scheduler), *_SIDE_LOGS.get(scheduler.name, ())]
    outputs = [f"{daemon}.out" for daemon, record in scheduler.daemons.items() if not record.per_job]
    stem, _, rest = name.partition(".")
    has_a_suffix = (
        any(fnmatchcase(each, stem) for each in logs) and stem.strip("*") and rest not in ("log", "txt")
    )
    return (
        any(fnmatchcase(each, name) for each in (*logs, *outputs, *_OF_THE_LAB))
        or bool(has_a_suffix)
        or name.startswith(("memcheck-", *(f"{each}." for each in logs if "." in each)))
        or name.endswith(".stack")
    )


def _wrong_name(log: str, scheduler: Scheduler, text: str) -> str | None:
    path = PurePosixPath(log)
    name, logs = path.name, _main_logs(scheduler)
    if _is_written_unasked(name, scheduler):
        if len(path.parts) == 1 or fnmatchcase("log", path.parts[-2]) or f"{path.parts[-2]}/" in text:
            return None
        return f"a daemon's log goes by its name alone; did you mean '{name}'?"
    meant, names = _daemons_log_like(name, scheduler), _file_names(text)
    if meant and name.isidentifier() and name.islower():
        # A daemon's bare name is in many commands, so it counts only where it stands as a file's name would.
        if re.search(rf"""([>=/]|-[oe]|tee( -a)?) *['"]?{name}(?![\w.-])""", text):
            return None
    elif any(_overlap(name, each) for each in names) or (re.search(r"[^\w.+@-]", name) and name in text):
        return None
    if not meant and (
        ("Log" in name and scheduler.adds_daemons(text)) or _ANY_NAME.search(_VARIABLE.sub("*", text))
    ):
        return None
    plain = [each for each in names if "*" not in each and each.endswith((".log", ".out", ".err", ".txt"))]
    meant = meant or next(iter(difflib.get_close_matches(name[:100], [*plain, *logs], 1, 0.55)), None)
    hint = f"; did you mean '{meant}'?" if meant else "."
    return (
        f"no daemon writes '{log[:100]}', and no command, job file or setting of this case names it{hint} "
        f"The daemons' logs are {', '.join(logs)} and syslog"
    )


def _file_names(text: str) -> set[str]:
    """Return a glob for each word that may be a file's name, and for the names that tools derive from those."""
    # A variable may have a name inside it, as $(cat job.log) has. A program may join ".log" to anything.
    words = {*re.findall(r"[\w.+@-]+", text), *re.findall(r"[\w.+@*-]+", _VARIABLE.sub("*", text))}
    globs = {re.sub(r"\*+", "*", re.sub(r"^\.(?=\w)", "*.", word)) for word in words if len(word) < 256}
    names = {each for each in words | globs if re.search(r"\w", each) and len(each) < 256}
    if re.search(r"(?i)dag", text):
        names |= {f"*{suffix}" for suffix in _OF_A_DAG}
    return names | set(_OF_JOBS)


def _overlap(one: str, other: str) -> bool:
    """Return whether some name may fit both of two globs."""
    if "*" not in one or "*" not in other:
        return fnmatchcase(one, other) or fnmatchcase(other, one)
    heads = sorted((re.split(r"[*?\[]", each)[0] for each in (one, other)), key=len)
    tails = sorted((re.split(r"[*?\]]", each)[-1] for each in (one, other)), key=len)
    return heads[1].startswith(heads[0]) and tails[1].endswith(tails[0])


def _daemons_log_like(name: str, scheduler: Scheduler) -> str | None:
    """Return the log of the daemon that this name stands for, as schedd, ScheddLog and sched.log do."""

    def bare(text: str) -> str:
        return re.sub(r"[^a-z]|(log|[.]txt)+$", "", text.lower())

    for daemon in scheduler.daemons.values():
        is_meant = bare(name) in (bare(daemon.name), bare(daemon.program), bare(daemon.log or daemon.name))
        if is_meant and daemon.log in _main_logs(scheduler):
            return daemon.log
    return None


def _wrong_node(part: Logged | LogCheck, case: Case, scheduler: Scheduler, text: str) -> str | None:
    nodes = [node for node in nodes_of(scheduler, case.definition.pool.layout) if node.matches(part.node)]
    if part.node == "all" or part.log in text or scheduler.adds_daemons(text):
        return None
    for daemon in (each for each in scheduler.daemons.values() if each.log == part.log):
        if not any(role in daemon.roles for node in nodes for role in node.roles):
            return f"no {daemon.name} runs on {part.node}, so there is no {part.log} there"
    return None
