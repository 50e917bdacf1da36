"""Reads ClassAds as HTCondor's tools print them, and finds what the user asked for in a job's."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from lab.errors import InputError
from lab.schedulers.tool_output import Fields, RecordedJob, Request, Usage, json_values

COMMAND = "condor_history -l"
Ad = dict[str, str]
"""The text of each attribute's expression, by its name in lower case."""
CLAUSE = "requirements: "
"""Each clause of a job's requirements is a field of its own, since the site may have added only some."""
LITERAL = re.compile(r'(?i)"(?:[^"\\]|\\.)*"|-?\d+(\.\d+)?(e[+-]?\d+)?|true|false')

_REQUESTED = (
    *("jobuniverse", "requestcpus", "requestmemory", "requestdisk", "requestgpus", "requiregpus", "minhosts"),
    *("acctgroup", "acctgroupuser", "accountinggroup", "concurrencylimits", "niceuser"),
    *(
        "allowedjobduration",
        "allowedexecuteduration",
        "gpusmincapability",
        "gpusmaxcapability",
        "gpusminmemory",
    ),
)
# HTCondor itself writes these, or they say what the job runs. Any other attribute is the user's or the site's own.
_OWN_ATTRIBUTES = (
    r"(my|target)type|(cluster|proc|globaljob|autocluster)(id|attrs)|owner|(os)?user|qdate|requirements|rank|cmd|iwd"
    r"|arg(s|uments)|env(ironment)?|in|out|err|userlog\w*|(transfer|stream|shouldtransfer|whentotransfer)\w*"
    r"|job(status|prio|current\w+|start\w+|last\w+|finished\w+|runcount|notification|lease\w+|batch\w+|submit\w+|pid|state)"
    r"|(last|recent|remote|local|cumulative|committed|num|total|exit|onexit|periodic|hold|release|remove|vacate)\w*"
    r"|(machineattr|match_|stat|block|bytes|buffer|x509|authtoken|dag|condor|orig|submit_|shadow|startd|activation)\w*"
    r"|\w+(usage|provisioned|_raw|date)|enteredcurrentstatus|servertime|currenttime|(image|executable|residentset)size"
    r"|(max|current)hosts|filesystemdomain|leavejobinqueue|want(checkpoint|remote\w+|docker|container)|coresize|toe"
    r"|killsig|notifyuser|\w*claimids?|lab\w+"
)
_OWN = re.compile(_OWN_ATTRIBUTES)
_OF_A_RECORD = (
    *("clusterid", "procid", "owner", "jobstatus", "requirements", "jobcurrentstartdate", "completiondate"),
    *(
        "remotewallclocktime",
        "memoryusage",
        "residentsetsize",
        "diskusage",
        "numjobstarts",
        "qdate",
        "enteredcurrentstatus",
        "jobstartdate",
    ),
)
FOR_A_CAPTURE = {
    "WANTED": "|".join([*_REQUESTED, *_OF_A_RECORD]),
    "OWN": (
        _OWN_ATTRIBUTES + r"|\w*(token|secret|passw|mail|url|path|file|dir|subject|description)\w*"
    ).replace(r"\w", "[a-z0-9_]"),
    "OF_THE_MOMENT": r"(Child|Remote|Recent|Last|Monitor|(My)?Address|(Global)?Job|Accounting|Client|Public)\w*",
}
# condor_submit adds these clauses, and will again.
_ADDED_BY_SUBMIT = re.compile(
    r"(?i)^TARGET\.(Arch|OpSys) ==|^TARGET\.(\w+) >= (MY\.)?Request\2$"
    r"|^TARGET\.Has(Java|Docker\w*|Container|Singularity|SIF|"
    r"SandboxImage|JobDeferral|PerFileEncryption|SelfCheckpointTransfers|JobTransferPlugins)$|HasFileTransfer"
    r"|FileSystemDomain|^countMatches\(MY\.RequireGPUs|^version\w+\(split\(TARGET\.CondorVersion"
)
_DEFAULTS = re.compile(
    r"(?i)ifthenelse\(MemoryUsage =!= undefined,.*|DiskUsage|MAX\(\{ ?1024,.*TransferInputSizeMB.*"
)


def ads(lines: Iterable[str]) -> Iterator[Ad]:
    """Yield each ad in the output of -long or -json."""
    rest = iter(lines)
    head = list(islice(rest, 200))
    if any(re.match(r'\s*[\[{]*\s*"\w+"\s*:', line) for line in head):
        for value in json_values(chain(head, rest), _from_json):
            yield from (
                each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)
            )
        return
    ad: Ad = {}
    for line in chain(head, rest):
        name, equals, value = line.partition(" = ")
        key = name.strip().lower()
        # Blank lines may have been lost, or added, so an ad also ends where one of its names comes again.
        if key in ad or (not line.strip() and len(ad) > 3):
            yield ad
            ad = {}
        if equals:
            ad[key] = value.strip()
    if ad:
        yield ad


def _from_json(found: dict[str, Any]) -> Ad:
    def expression(value: Any) -> str:
        if isinstance(value, str) and value.startswith("/Expr("):
            return value[6:-2].replace("\n", " ")
        return "undefined" if value is None else json.dumps(value, ensure_ascii=False)

    return {name.lower(): expression(value) for name, value in found.items()}


def number(ad: Mapping[str, str], *names: str) -> int:
    """Return the first of these attributes that is a plain number, or else 0."""
    values = (ad.get(name, "") for name in names)
    return next((int(float(value)) for value in values if re.fullmatch(r"\d{1,15}(\.\d+)?", value)), 0)


def read(lines: Iterable[str], words: Collection[str]) -> Iterator[RecordedJob]:
    """Yield each job of a history. Of its custom attributes, only those are kept that something names."""
    wanted = wanted_among(words)
    for ad in ads(lines):
        if "clusterid" not in ad:
            continue
        cluster, index = ad["clusterid"], number(ad, "procid")
        if lacking := [name for name in ("Owner", "RequestCpus") if name.lower() not in ad]:
            raise InputError(
                f"job {cluster}.{index} has no {lacking[0]}; give the whole ads, from `{COMMAND}`"
            )
        fields = fields_of(ad, wanted)
        yield RecordedJob(
            f"{cluster}.{index}",
            Request(ad["owner"].strip('"'), fields, _unsure(fields, wanted)),
            _usage(ad) if ad.get("jobstatus", "4") == "4" else None,
            cluster if index else "",
            index,
            _in_the_queue(ad),
        )


def _in_the_queue(ad: Ad) -> tuple[int, int] | None:
    submitted, ended = number(ad, "qdate"), number(ad, "completiondate") or number(ad, "enteredcurrentstatus")
    if any(name.startswith("jobmaterialize") for name in ad):  # a factory waits for room, and is not refused
        submitted = ended
    return (submitted, ended) if 0 < submitted <= ended else None


def wanted_among(words: Iterable[str]) -> frozenset[str]:
    """Return the words that may be attributes which a user or the site gives a job."""
    return frozenset(
        word for word in words if word in _REQUESTED or not _OWN.fullmatch(word) or word == "requirements"
    )


def fields_of(ad: Mapping[str, str], wanted: frozenset[str]) -> Fields:
    """Return what a job's ad asks for, without what condor_submit gives every job."""
    clauses, named = _clauses(ad.get("requirements", ""))
    names = (ad.keys() & wanted).union(ad.keys() & named, ad.keys() & _REQUESTED) - {"requirements"}
    fields = {name: ad[name] for name in names if not _DEFAULTS.fullmatch(ad[name])}
    for name, default in (("minhosts", "1"), ("niceuser", "false"), ("jobuniverse", "5")):
        if fields.get(name) == default:
            del fields[name]
    # condor_submit makes both from the group and the owner.
    group, owner = fields.get("acctgroup", "").strip('"'), ad["owner"].strip('"')
    if fields.get("accountinggroup") == f'"{group}.{owner}"':
        del fields["accountinggroup"]
        fields.pop("acctgroupuser", None)
    return tuple(sorted((fields | dict.fromkeys(clauses, "")).items()))


@lru_cache(maxsize=100_000)
def _unsure(fields: Fields, wanted: frozenset[str]) -> tuple[str, ...]:
    """Return the fields that the site's files name, and that its transforms may therefore have set."""
    names = (name for name, _ in fields if name != "jobuniverse")
    return tuple(
        name
        for name in names
        if name in wanted
        or (
            name.startswith(CLAUSE)
            and wanted.intersection(re.findall(r"\w{3,}", name.lower())[1:]) - {"target"}
        )
    )


@lru_cache(maxsize=100_000)
def _clauses(requirements: str) -> tuple[tuple[str, ...], frozenset[str]]:
    """Return the clauses that a user or the site has added, and the attributes that they may name."""
    own = [
        each
        for each in _conjuncts(requirements)
        if each.lower() not in ("", "true") and not _ADDED_BY_SUBMIT.search(each)
    ]
    return tuple(CLAUSE + each for each in own), wanted_among(re.findall(r"\w+", " ".join(own).lower()))


def _conjuncts(expression: str, depth: int = 0) -> list[str]:
    """Return the parts of an expression that `&&` joins, however they are bracketed."""
    text, level, cuts, closed_at = expression.strip(), 0, [], -1
    for token in re.finditer(r'"(?:[^"\\]|\\.)*"|=\?=|&&|\|\||[?()\[\]{}]', text):
        level += (token[0] in "([{") - (token[0] in ")]}")
        if level == 0 and token[0] in ("||", "?"):
            return [text]
        if level == 0 and token[0] == "&&":
            cuts.append(token.start())
        elif level == 0 and token[0] == ")" and closed_at < 0:
            closed_at = token.end()
    if depth > 50:
        return [text]
    if cuts:
        parts = (text[start + 2 : end] for start, end in zip([-2, *cuts], [*cuts, len(text)], strict=True))
        return [each for part in parts for each in _conjuncts(part, depth + 1)]
    return _conjuncts(text[1:-1], depth + 1) if text.startswith("(") and closed_at == len(text) else [text]


def _usage(ad: Ad) -> Usage:
    memory = number(ad, "memoryusage") or -(-number(ad, "residentsetsize", "residentsetsize_raw") // 1024)
    started, ended = number(ad, "jobcurrentstartdate"), number(ad, "completiondate")
    seconds = (
        ended - started
        if 0 < started <= ended
        else number(ad, "lastremotewallclocktime", "remotewallclocktime")
    )
    submitted, first_started = number(ad, "qdate"), number(ad, "jobstartdate", "jobcurrentstartdate")
    waited = first_started - submitted if 0 < submitted <= first_started else 0
    return Usage(
        seconds, memory, number(ad, "diskusage", "diskusage_raw"), number(ad, "numjobstarts"), waited
    )
