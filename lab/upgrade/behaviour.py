"""Observes what jobs are given and what the usual commands print, so that two releases can be compared.

The scheduler's shell functions print sections, each under a line `=== KIND TOPIC`. In `values` and `variables`, each
line is NAME=VALUE, and a site's config may name the `variables`. A `shape` is a command's output, of which only the
keys or the columns are kept.
"""

import json
import re
from collections.abc import Iterator

from lab.redact import redacted
from lab.upgrade.record import Behaviour
from lab.upgrade.workload import Workload

# What two jobs that are submitted together have in common by chance, or what any upgrade changes.
_BY_CHANCE = [
    (r"\d{4}-\d\d-\d\dT[\d:]+|\b1\d{9}\b", "TIME"),
    (r"\$Condor\w+: [^$]*\$|\b\d\d\.\d\d?\.\d+\b(?!\.)", "VERSION"),
    (r"\b\d+(\.\d+){3}\b", "ADDRESS"),
    (r"^\(null\)$", ""),
    (r"\b(n|ep)\d\b", "NODE"),
    (r"\b(slot|dir_|probe-|GPU-|CUDA)[\d_-]+", r"\1N"),
]
_OF_ONE_JOB = re.compile(
    r"(?i).*(_PID|_PORTS?|JOB_?ID|Sid|_GPUS|_DEVICES|_ORDINAL)|SLURM_WORKING_CLUSTER|_|SHLVL|(OLD)?PWD"
)
# A daemon's ad has these only at times, or once something has happened.
_COMES_AND_GOES = re.compile(
    r"\[\]\.(Total(Time|Claim|Job)|Remote|Recent|Last|Jobs?[A-Z]|File|Monitor|Child|DC|Shadows|Updates|Num|Exp)"
)


def observe(workload: Workload, stage_number: int) -> tuple[Behaviour, set[str]]:
    """Run two probe jobs and the usual commands. Return what they show, and the names that a site's config may use."""
    names = [f"probe-{stage_number}-{number}" for number in (1, 2)]
    answers = {name: workload.ask("probe", name) for name in names}
    accepted = [name for name in names if answers[name].ok]
    text = "".join(answers[name].output for name in accepted) + workload.ask_at_length("outputs").output
    workload.ask("release", "^probe-")
    workload.wait_for(lambda seen: all({"done", "failed"} & seen.of(name).keys() for name in accepted))
    workload.cancel("^probe-")
    text += "\n" + workload.on_workers(f"cat /var/tmp/lab-probe.probe-{stage_number}-* 2>/dev/null; true")
    return parse(text)


def parse(text: str) -> tuple[Behaviour, set[str]]:
    """Return what the sections hold, and the names in those that are `variables`."""
    behaviour: Behaviour = {}
    variables: set[str] = set()
    for kind, topic, body in re.findall(r"(?ms)^=== (\w+) ([^\n]+)\n(.*?)(?=^=== |\Z)", text):
        found = dict(((name, "") for name in _shape(body)) if kind == "shape" else _values(body))
        if kind == "shape":
            topic = f"the output of `{topic}`"
        elif kind == "variables":
            variables.update(found)
        known = behaviour.setdefault(topic, {})
        known |= {name: value if known.get(name, value) == value else None for name, value in found.items()}
    return behaviour, variables


def _values(text: str) -> Iterator[tuple[str, str | None]]:
    for name, value in re.findall(r"(?m)^([A-Za-z_][\w/:]*) ?= ?(.*)$", redacted(text)):
        for pattern, stand_in in _BY_CHANCE:
            value = re.sub(pattern, stand_in, value)
        # Whether a held job has an autocluster says nothing of the jobs that run.
        if not name.startswith(("_CONDOR_ANCESTOR", "AutoCluster")):
            yield name, None if _OF_ONE_JOB.fullmatch(name) else value[:300]


def _shape(text: str) -> list[str]:
    """Return the paths of a JSON document with their types, or the keys of Key=Value records, or a table's columns."""
    try:
        return [path for path in _paths(json.loads(text), "") if not _COMES_AND_GOES.match(path)]
    except ValueError:
        pass
    if keys := re.findall(r"(?<!\S)([A-Z][\w/]*)=", text):
        return keys
    headings = (line.split() for line in text.splitlines() if re.fullmatch(r"[A-Za-z_/%():\s]+", line))
    return next(filter(None, headings), [])


def _paths(value: object, path: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _paths(inner, f"{path}.{key}")
        if not value:
            yield f"{path} (object)"
    elif isinstance(value, list):
        yield f"{path} (list)"
        for inner in value:
            yield from _paths(inner, f"{path}[]")
    else:
        kind = {str: "text", bool: "flag", int: "number", float: "number"}.get(type(value), "null")
        yield f"{path} ({kind})"
