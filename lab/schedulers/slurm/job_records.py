"""Turns what `sacct` prints into the options with which each job can be submitted again."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from lab.errors import InputError
from lab.schedulers.tool_output import RecordedJob, Request, Usage, json_values
from lab.text import tables

COLUMNS = (
    "JobID,User,Account,Partition,QOS,Timelimit,Submit,End,Elapsed,ReqTRES,"
    "NNodes,Constraints,WCKey,State,SubmitLine"
)
COMMAND = f"sacct -a -X -P -S now-7days -o {COLUMNS}"
HEADING = tables.heading_with("JobID(Raw)?|SubmitLine|ReqTRES|AllocTRES|Elapsed|Timelimit")
INTERACTIVE = "salloc"
"""A request with this field has no script, and so is no batch job to the site's plugins."""

_TIME = r"[\d:.-]*|UNLIMITED|Partition_Limit|INVALID"
_VALUES = {
    **dict.fromkeys(("jobname", "comment", "workdir", "admincomment"), ".*?"),
    "submitline": ".*",
    "user": r"[\w.@-]*",
    **dict.fromkeys(("reqtres", "alloctres"), r"(?:[\w/:.-]+=[\w.]+,?)*"),
    **dict.fromkeys(("timelimit", "elapsed"), _TIME),
    "constraints": r"(?:[\w&\[\]*().:-]+[|,]?)*+|.*?",
    "state": r"[A-Z_]+(?: by \d+)?",
    "jobid": r"\d[\w.+\[\]%,-]*",
}
_SHORT = {
    "A": "account",
    "p": "partition",
    "q": "qos",
    "t": "time",
    "C": "constraint",
    "L": "licenses",
    "N": "nodes",
    "n": "ntasks",
    "c": "cpus-per-task",
    "G": "gpus",
    "w": "nodelist",
    "x": "exclude",
    "s": "oversubscribe",
    "O": "overcommit",
    "S": "core-spec",
}
_TERMS = ("account", "partition", "qos", "time", "time-min", "constraint", "prefer", "licenses", "wckey")
_TERMS_TOO = (
    "nodelist",
    "exclude",
    "exclusive",
    "oversubscribe",
    "contiguous",
    "tmp",
    "requeue",
    "no-requeue",
)
_MEMORY = ("mem", "mem-per-cpu", "mem-per-gpu")
_SIZE = re.compile(
    r"nodes|ntasks(-per-\w+)?|cpus-per-\w+|gpus(-per-\w+)?|gres(-flags)?|tres-per-task|mincpus|hint|overcommit"
    r"|(sockets|cores|threads)-per-\w+|core-spec|switches"
)
_WITHOUT_A_VALUE = re.compile(
    r"[HhIiKklOQsuVvWXZ]+|contiguous|exclusive|hold|immediate|label|(no-)?requeue|no-kill|no-shell|overcommit|overlap"
    r"|oversubscribe|parsable|preserve-env|pty|quiet|spread-job|test-only|unbuffered|use-min-nodes|verbose|wait|x11"
    r"|nice|get-user-env|ignore-pbs|reboot|propagate|kill-on-bad-exit|interactive|stepmgr"
)
FOR_A_CAPTURE = {
    "OPTIONS": f"^({'|'.join([*_SHORT, *_TERMS, *_TERMS_TOO, *_MEMORY, _SIZE.pattern])})$".replace(
        r"\w", "[a-z]"
    ),
    "FLAGS": f"^({_WITHOUT_A_VALUE.pattern})$",
}
# job_submit.lua most often chooses the partition, and then the QOS to go with it.
_MAY_BE_FILLED_IN = ("partition", "qos", "time", *_MEMORY, "constraint", "account")
_NOT_YET = 2**62
_MEGABYTES = {"K": 1 / 1024, "M": 1, "": 1, "G": 1024, "T": 1024**2, "P": 1024**3}


def read(lines: Iterable[str], _: Collection[str]) -> Iterator[RecordedJob]:
    """Yield each job of `sacct -P` or `sacct --json`, without its steps."""
    rest = iter(lines)
    head = list(islice(rest, 2000))
    is_json = any(re.match(r'\s*\{\s*("|$)', line) for line in head) and not any(
        re.match(HEADING, line) for line in head
    )
    whole = chain(head, rest)
    for number, row in enumerate(_json_rows(whole) if is_json else tables.rows(whole, HEADING, _VALUES)):
        if number == 0:
            _check_columns(row)
        job_id = row.get("jobid") or row.get("jobidraw") or f"in row {number + 1}"
        if "." in job_id or not row["user"]:
            continue
        array, _, index = job_id.partition("_")
        has_ended_well = row.get("state", "COMPLETED").upper() in ("COMPLETED", "CD")
        usage = Usage(seconds_in(row.get("elapsedraw") or row.get("elapsed", ""), unit=1) or 0)
        yield RecordedJob(
            job_id,
            _request(row["user"], _options_in(row.get("submitline", "")), *map(row.get, _OF_A_REQUEST)),
            usage if has_ended_well else None,
            array if index.isdecimal() else "",
            int(index) if index.isdecimal() else 0,
            _in_the_queue(row),
        )


def _in_the_queue(row: Mapping[str, str]) -> tuple[int, int] | None:
    submitted = _moment(row.get("submit", ""))
    ended = _NOT_YET if row.get("end") in ("Unknown", "None", "0") else _moment(row.get("end", ""))
    return (submitted, ended) if 0 < submitted <= ended else None


@lru_cache(maxsize=10_000)
def _moment(text: str) -> int:
    """Return the seconds of a date as sacct prints it, or 0. Only their order matters, so any time zone will do."""
    if text.isdecimal():
        return min(int(text[:20]), _NOT_YET)
    try:
        return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())
    except ValueError:
        return 0


def as_a_batch_job(request: Request, **options: str) -> Request:
    """Return a request as a batch job with more options."""
    fields = dict(request.fields) | options
    return request._replace(fields=tuple(sorted(each for each in fields.items() if each[0] != INTERACTIVE)))


def _check_columns(row: Mapping[str, str]) -> None:
    sizes = ("reqtres", "alloctres", "reqcpus", "ncpus", "alloccpus", "submitline")
    lacking = [] if "user" in row else ["User"]
    lacking += [] if any(name in row for name in sizes) else ["ReqTRES"]
    if lacking:
        raise InputError(f"this is sacct's output without {' and '.join(lacking)}; give that of `{COMMAND}`")


def seconds_in(text: str, unit: int = 60) -> int | None:
    """Return the seconds in a time as Slurm prints it, or None if it has no limit. A plain number counts in `unit`s."""
    if text.isdecimal():
        return int(text) * unit
    found = re.fullmatch(r"(?:(\d+)-)?(?:(\d+):)?(\d+):(\d+)(?:\.\d+)?", text)
    if not found:
        return None
    days, hours, minutes, seconds = (int(part or 0) for part in found.groups())
    return ((days * 24 + hours) * 60 + minutes) * 60 + seconds


def megabytes_in(text: str) -> int:
    """Return the megabytes in an amount of memory as Slurm prints it, or 0 if it is none."""
    found = re.fullmatch(r"(\d+(?:\.\d+)?)([KMGTP]?)", text)
    return round(float(found[1]) * _MEGABYTES[found[2]]) if found else 0


_Given = tuple[tuple[tuple[str, str], ...], bool]


def _options_in(submit_line: str) -> _Given:
    """Return a command line's options that bear on scheduling, and whether they are known to be all that the job had.

    They are not if a script follows, which may have #SBATCH lines.
    """
    tool, *rest = submit_line.split() or [""]
    words, is_whole = iter(rest), tool.endswith(("srun", "salloc"))
    options = {INTERACTIVE: ""} if is_whole else {}
    for word in words:
        if not (found := re.fullmatch(r"--([\w-]+)(?:=(.*))?|-(\w)(.*)", word)):
            is_whole = is_whole and word != ":"
            break
        name, value = found[1] or found[3], found[2] or found[4] or ""
        if name == "wrap":
            is_whole = True
            break
        if not value and "=" not in word and not _WITHOUT_A_VALUE.fullmatch(name):
            value = next(words, "")
        name = _SHORT.get(name, name)
        if name in (*_TERMS, *_TERMS_TOO, *_MEMORY, "comment") or _SIZE.fullmatch(name):
            options[name] = "given" if name == "comment" else value.strip("'\"")
    return tuple(options.items()), is_whole


_OF_A_REQUEST = (
    *("account", "partition", "qos", "constraints", "wckey", "timelimit", "timelimitraw"),
    *("reqtres", "alloctres", "reqcpus", "ncpus", "alloccpus", "reqnodes", "nnodes", "reqmem"),
)


@lru_cache(maxsize=100_000)
def _request(owner: str, given: _Given, *cells: str | None) -> Request:
    options, is_whole = dict(given[0]), given[1]
    if is_whole:
        return Request(owner, tuple(sorted(options.items())))
    row = {name: cell for name, cell in zip(_OF_A_REQUEST, cells, strict=True) if cell}
    recorded = _as_options(row)
    if any(name in options for name in _MEMORY):
        recorded = {name: value for name, value in recorded.items() if name not in _MEMORY}
    if "ntasks" in recorded:  # the command line may have only a part of the job's size
        options = {name: value for name, value in options.items() if not _SIZE.fullmatch(name)}
    unsure = tuple(name for name in _MAY_BE_FILLED_IN if name in recorded and name not in options)
    return Request(owner, tuple(sorted((recorded | options).items())), unsure)


def _as_options(row: Mapping[str, str]) -> dict[str, str]:
    """Return the options that ask for what a record shows."""
    options = {name: row[name] for name in ("account", "partition", "qos") if name in row}
    if "constraints" in row:
        options["constraint"] = row["constraints"]
    if not row.get("wckey", "*").startswith("*"):  # a star marks the user's default
        options["wckey"] = row["wckey"]
    if limit := seconds_in(row.get("timelimitraw") or row.get("timelimit", "")):
        options["time"] = str(-(-limit // 60))
    tres = dict(re.findall(r"([^,=]+)=([^,]+)", row.get("reqtres") or row.get("alloctres", "")))
    cpus = _count(tres.get("cpu") or row.get("reqcpus") or row.get("ncpus") or row.get("alloccpus", ""))
    if not cpus:
        return options
    nodes = min(
        cpus, max(1, _count(tres.get("node") or row.get("reqnodes", "")), _count(row.get("nnodes", "")))
    )
    options |= {"nodes": str(nodes), "ntasks": str(cpus if cpus % nodes else nodes)}
    if not cpus % nodes and cpus > nodes:
        options["cpus-per-task"] = str(cpus // nodes)
    if memory := re.fullmatch(r"(\d+(?:\.\d+)?)([KMGTP]?)([cn]?)", tres.get("mem") or row.get("reqmem", "")):
        megabytes = float(memory[1]) * _MEGABYTES[memory[2]]
        if memory[3] == "c" or (cpus % nodes and not memory[3]):
            options["mem-per-cpu"] = str(round(megabytes / (1 if memory[3] else cpus)))
        elif megabytes:
            options["mem"] = str(round(megabytes / (1 if memory[3] else nodes)))
    return options | _generic_resources(tres, nodes)


def _generic_resources(tres: Mapping[str, str], nodes: int) -> dict[str, str]:
    counts = {name[5:]: _count(count) for name, count in tres.items() if name.startswith("gres/")}
    # A GPU of a type is counted once more without it.
    counts = {
        name: n for name, n in counts.items() if not any(each.startswith(f"{name}:") for each in counts)
    }
    uneven = {name: n for name, n in counts.items() if n % nodes and name.partition(":")[0] == "gpu"}
    options = {
        "gres": ",".join(f"{name}:{-(-n // nodes)}" for name, n in counts.items() if name not in uneven),
        "gpus": ",".join(f"{name[4:]}:{n}".lstrip(":") for name, n in uneven.items()),
        "licenses": ",".join(f"{name[8:]}:{n}" for name, n in tres.items() if name.startswith("license/")),
    }
    return {name: value for name, value in options.items() if value}


def _count(text: str) -> int:
    found = re.fullmatch(r"(\d{1,12}(?:\.\d+)?)(K?)", text)
    return round(float(found[1]) * (1024 if found[2] else 1)) if found else 0


def _json_rows(lines: Iterable[str]) -> Iterator[dict[str, str]]:
    for value in json_values(lines, _as_row):
        yield from (
            (row for row in (value.get("jobs") or ()) if "jobid" in row) if isinstance(value, dict) else ()
        )


def _as_row(found: dict[str, Any]) -> dict[str, Any]:
    """Return a job of `sacct --json` under the names of the columns, and any other object as it is."""
    if "set" in found and "number" in found:
        return {"number": found["number"] if found["set"] and not found.get("infinite") else ""}
    if not {"job_id", "user", "tres"} <= found.keys():
        return found

    def at(*path: str) -> Any:
        value: Any = found
        for key in (*path, "number"):
            value = value.get(key, value if key == "number" else "") if isinstance(value, dict) else value
        return "" if value is None else value

    def name_of(resource: Mapping[str, Any]) -> str:
        return "/".join(filter(None, (resource.get("type"), resource.get("name"))))

    state, task = at("state", "current"), at("array", "task_id")
    row = {
        "jobid": f"{at('array', 'job_id')}_{task}" if at("array", "job_id") and task != "" else at("job_id"),
        **{name: at(name) for name in ("user", "account", "partition", "qos", "constraints")},
        "timelimitraw": at("time", "limit"),
        "submit": at("time", "submission"),
        "end": at("time", "end"),
        "elapsedraw": at("time", "elapsed"),
        "reqtres": ",".join(f"{name_of(each)}={each.get('count')}" for each in at("tres", "requested") or ()),
        "nnodes": at("allocation_nodes"),
        "state": state[0] if isinstance(state, list) and state else state,
        "submitline": at("submit_line"),
    }
    return {name: str(value) for name, value in row.items()}
