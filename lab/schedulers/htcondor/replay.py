"""Submits a site's recorded jobs to a schedd and a negotiator that have the site's policy and machines."""

import json
import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from lab.errors import LabError
from lab.node.paths import USER
from lab.schedulers.htcondor import job_records, machines, replay_reach, run_limits
from lab.schedulers.htcondor.contest import Contest
from lab.schedulers.htcondor.job_records import CLAUSE, LITERAL
from lab.schedulers.htcondor.machines import Shape
from lab.schedulers.replaying import Answer, Replayer, Standing, WorkerKind, names_set_in
from lab.schedulers.roles import Role
from lab.schedulers.site_format import Setting
from lab.schedulers.site_setup import SiteSetup
from lab.schedulers.tool_output import Request, Usage

_SHORT_TIMERS = """
NEGOTIATOR_INTERVAL = 1
NEGOTIATOR_MIN_INTERVAL = 1
NEGOTIATOR_CYCLE_DELAY = 1
NEGOTIATOR_UPDATE_INTERVAL = 2
NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT = LabWholePool =?= true
SCHEDD_SLOT_WEIGHT = LabWeight ?: ($(SCHEDD_SLOT_WEIGHT:RequestCpus))
SCHEDD_SEND_RESCHEDULE = false
CURB_MATCHMAKING = false
MAX_CONCURRENT_UPLOADS_PER_USER = 1000
SCHEDD_INTERVAL = 1
SCHEDD_MIN_INTERVAL = 0
SCHEDD_INTERVAL_TIMESLICE = 0.5
MASTER_UPDATE_INTERVAL = 5
JOB_START_DELAY = 0
JOB_ROUTER_SOURCE_JOB_CONSTRAINT = false
NEGOTIATOR_DEBUG = D_MATCH
NEGOTIATOR_INFORM_STARTD = false
"""
# A pool with these settings counts as a site's, whose security the lab otherwise leaves to the site.
_WITHOUT_A_SITE = """
SEC_DEFAULT_AUTHENTICATION_METHODS = IDTOKENS, FS
SEC_DEFAULT_AUTHENTICATION = REQUIRED
SEC_READ_AUTHENTICATION = OPTIONAL
SEC_CLIENT_AUTHENTICATION = OPTIONAL
SEC_READ_ENCRYPTION = OPTIONAL
SEC_READ_INTEGRITY = OPTIONAL
"""
_COMMANDS = {
    "requestcpus": "request_cpus",
    "requestmemory": "request_memory",
    "requestdisk": "request_disk",
    "requestgpus": "request_gpus",
    "requiregpus": "require_gpus",
    "minhosts": "machine_count",
    "niceuser": "nice_user",
}
_QUOTED = {
    "acctgroup": "accounting_group",
    "acctgroupuser": "accounting_group_user",
    "concurrencylimits": "concurrency_limits",
}
_ONLY_TESTS = re.compile(r"(?im)^ *(SUBMIT_REQUIREMENT_\w+|SYSTEM_PERIODIC_\w+|START|PREEMPT) *=.*")
_UNIVERSES = {"7": "scheduler", "9": "grid", "11": "parallel", "12": "local", "13": "vm"}
_PAUSE, _MOST_PAUSES, _QUIET_CYCLES = 0.5, 600, 6


class HTCondorReplayer(Replayer):
    """`lab.schedulers.replaying.Replayer` describes its members."""

    functions = Path(__file__).with_name("replay.sh")
    reach = replay_reach.REACH
    _shapes: Sequence[Shape] = ()
    _all_shapes: Sequence[Shape] = ()

    @property
    def machine_count(self) -> int:
        return sum(shape.count for shape in self._shapes if shape.machine.name)

    def pool(self, workers: Sequence[WorkerKind]) -> dict[str, Any]:
        texts = [
            *(name for each in self.site.requests for name, _ in each.fields),
            *(file.text for file in self.site.job_files),
        ]
        texts += [
            setting.value for own in self.site.written.values() for setting in own if "start" in setting.key
        ]
        named = " ".join(set(texts))
        words = self.site.words | set(re.findall(r"\w+", named.lower()))
        shapes = machines.shapes_of(self.site.machines, workers, words, named)
        unknown = [kind for kind in workers if all(shape.kind is not kind for shape in shapes)]
        shapes += [
            machines.made_up(kind, self.site.requests, 1 if self.site.machines else 2) for kind in unknown
        ]
        if not self.site.machines:
            size = f"{shapes[0].machine.cpus} CPUs and {shapes[0].machine.memory_mb // 1024} GiB"
            self.notes.append(f"The site's machines were made up, with {size}; give `condor_status -l`.")
        # Of too many shapes, those that nothing else can stand in for come first.
        first = [next(each for each in shapes if each.kind is kind) for kind in workers]
        first += [
            max(shapes, key=lambda each: getattr(each.machine, key)) for key in ("cpus", "memory_mb", "gpus")
        ]
        self._all_shapes = shapes
        self._shapes = list({id(each): each for each in (*first, *shapes)}.values())[: machines.MAX_SHAPES]
        if len(shapes) > len(self._shapes):
            self.notes.append(f"Of {len(shapes)} shapes of machine, {len(self._shapes)} were played.")
        return {"workers": len(self._shapes) + 1, "with": list(self.site.components), "timers": "stock"}

    def equip(self, setup: SiteSetup, workers: Sequence[WorkerKind]) -> SiteSetup:
        config: dict[Role, str] = {
            "manager": setup.config.get("manager", "") + _SHORT_TIMERS,
            "submit": setup.config.get("submit", "") + _SHORT_TIMERS,
            "worker": machines.CONFIG,
        }
        if not setup.config:
            config = {role: _WITHOUT_A_SITE + text for role, text in config.items()}
        files = {role: {**own, **self.own_files()} for role, own in setup.files.items()}
        files["worker"] = {
            **{
                path: file
                for path, file in setup.files.get("worker", {}).items()
                if path.startswith("/etc/batchlab/")
            },
            **self.own_files(),
            **machines.files_for(self._shapes, machines.whole_pool(self._all_shapes)),
        }
        return replace(setup, config=config, files=files)

    def in_force(self, role: Role, kept: Sequence[Setting]) -> Sequence[Setting]:
        written = self.site.written[role] if role == "worker" and self.site.machines else ()
        return [
            *kept,
            *(each for each in written if each.key == "reserved_memory" and machines.is_a_size(each.value)),
        ]

    def overridden(self) -> set[str]:
        found = names_set_in(_SHORT_TIMERS).union(
            *(names_set_in(machines.own_config(each)) for each in self._shapes)
        )
        if any(shape.machine.gpus for shape in self._shapes):
            found |= {"use feature gpus", "machine_resource_gpus"}
        return found

    def may_fill_in(self, field: str) -> bool:
        return field.startswith(CLAUSE) or field in self._words_that_may_set

    @cached_property
    def _words_that_may_set(self) -> set[str]:
        """Return the words of the site's files, but for the settings that only test a job."""
        texts = (_ONLY_TESTS.sub("", file.text).lower() for file in self.site.files if file.is_text)
        words = {word for text in texts for word in re.findall(r"\w+", text)}
        return words | {word.rpartition("_")[2] for word in words}

    def clear(self) -> None:
        super().clear()
        if self.reach.queue_limits(self.site) != replay_reach.DEFAULT_QUEUE_LIMITS:
            self.call("wait_for_recount")

    def prepare(self) -> None:
        self.shell(machines.TAKE_THE_NAME, node="worker")
        names = [shape.machine.name for shape in self._shapes if shape.machine.name]
        self.call("wait_for_names", *names)

    def probes(self) -> dict[str, Request]:
        kinds = {shape.kind.name: (position, shape) for position, shape in enumerate(self._shapes, start=1)}
        usual = self.site.requests[0] if self.site.requests else Request(USER, ())
        fields = [
            (name, value)
            for name, value in usual.fields
            if not name.startswith((CLAUSE, "request", "require"))
        ]
        return {
            f"a job on the workers of {name}": Request(
                usual.owner,
                (
                    *fields,
                    (f"{CLAUSE}TARGET.Machine == {json.dumps(shape.machine.name or f'ep{position}')}", ""),
                ),
            )
            for name, (position, shape) in kinds.items()
            if len(kinds) > 1
        }

    @classmethod
    def policy_options(cls, request: Request, settings: Sequence[Setting]) -> list[str]:
        asking = " ".join(
            each.value for each in settings if each.key.startswith(("submit_requirement_", "start"))
        ).lower()
        asked = {
            *re.findall(r"\w+", asking),
            *(["acctgroup"] if "accountinggroup" in asking else []),
        } - _COMMANDS.keys()
        fields = tuple(
            each
            for each in request.fields
            if each[0] in asked and LITERAL.fullmatch(each[1]) and "$" not in each[1]
        )
        return cls.spelled(request._replace(fields=fields))

    @staticmethod
    def spelled(request: Request) -> list[str]:
        lines, clauses = (
            [],
            [name.removeprefix(CLAUSE) for name, _ in request.fields if name.startswith(CLAUSE)],
        )
        for name, value in request.fields:
            if name == "jobuniverse":
                lines.append(f"universe = {_UNIVERSES.get(value, 'vanilla')}")
            elif name == "queue":
                lines.append(f"queue {value}")
            elif name in _COMMANDS or (name in _QUOTED and re.fullmatch(r'"[^"\s]+"', value)):
                lines.append(
                    f"{_COMMANDS[name]} = {value}"
                    if name in _COMMANDS
                    else f"{_QUOTED[name]} = {value[1:-1]}"
                )
            elif not name.startswith(CLAUSE):
                lines.append(f"MY.{name} = {value}")
        lines += [f"requirements = {' && '.join(f'({each})' for each in clauses)}"] if clauses else []
        return sorted(lines, key=lambda line: line.startswith("queue "))

    def submission(self, request: Request, *, held: bool) -> str:
        lines = ["executable = /bin/sleep", "arguments = 0", "transfer_executable = false", f"hold = {held}"]
        lines += [
            "should_transfer_files = yes",
            *(line.replace("$", "$(DOLLAR)") for line in self.spelled(request)),
        ]
        lines += [] if lines[-1].startswith("queue ") else ["queue"]
        return f"printf '%s\\n' {shlex.join(lines)} | condor_submit -terse -"

    def as_an_array(self, request: Request, size: int, last_index: int) -> Request:
        return request._replace(fields=(*request.fields, ("queue", str(last_index + 1))))

    def competitor_of(self, request: Request, answer: Answer) -> str:
        fields = {name: value.strip('"') for name, value in answer.terms.items()}
        group = fields.get("acctgroup") or fields.get("accountinggroup", "").rpartition(".")[0]
        limits = f" with {fields['concurrencylimits']}" if "concurrencylimits" in fields else ""
        return (group or f"user {request.owner}") + limits

    @cached_property
    def _wanted(self) -> frozenset[str]:
        return job_records.wanted_among(self.site.words)

    def admitted(self, ids: Collection[str]) -> dict[str, Answer]:
        found = {}
        for ad in job_records.ads(
            self.shell("condor_q -allusers -long -constraint 'ProcId == 0'").splitlines()
        ):
            if "clusterid" in ad:
                fields = job_records.fields_of(ad, self._wanted)
                terms = {name: value for name, value in fields if not value or LITERAL.fullmatch(value)}
                found[ad["clusterid"]] = Answer("starts", terms=terms, whole=ad)
                self.seen |= {"a job", *terms, *re.findall(r"[\w.]+", " ".join(terms.values()).lower())}
        return found

    def _cycles(self) -> int:
        return int(
            self.shell(
                "grep -c 'Finished Negotiation Cycle' /var/log/condor/NegotiatorLog; true", node="manager"
            )
        )

    def follow(self, ids: Collection[str]) -> dict[str, Answer]:
        before = None
        since: int | None = None
        for _ in range(_MOST_PAUSES + 8 * len(ids)):
            self.shell.pause(_PAUSE)
            rows = (line.split("\t", 3) for line in self.call("states", min(ids, key=int)).splitlines())
            states = {row[0]: row[1:] for row in rows if row[0] in ids and len(row) == 4}
            statuses = {status for status, _, _ in states.values()}
            is_over = len(states) == len(ids) and statuses <= {"3", "4", "5"}
            if states != before or "2" in statuses:
                before, since = states, None
            elif since is None:
                since = self._cycles()
            else:
                is_over = self._cycles() >= since + _QUIET_CYCLES
            if is_over:
                return {job: self._verdict(job, *state) for job, state in states.items()}
        raise LabError("the jobs did not end in time; the machine may be too busy")

    def _verdict(self, job: str, status: str, exit_code: str, reason: str) -> Answer:
        if status == "4":
            return Answer("starts") if exit_code == "0" else Answer("fails", f"its exit code is {exit_code}")
        if status != "1":
            return Answer("held" if status == "5" else "removed", reason)
        said = self.call("why_idle", job)
        lines = [" ".join(line.split()) for line in said.splitlines() if line.strip()]
        is_passed_over = not any("negotiator" in line for line in lines) and re.search(
            "able to run|willing to run", said
        )
        return Answer(
            "never starts",
            "; ".join(
                [
                    *lines,
                    *(
                        ["yet the negotiator gives it none, as when a quota or a limit is met"]
                        if is_passed_over
                        else []
                    ),
                ]
            ),
        )

    def stopped(self, jobs: Sequence[tuple[Answer, Sequence[Usage]]]) -> list[dict[str, int]]:
        nodes = {shape.kind.name: f"ep{position}" for position, shape in enumerate(self._shapes, start=1)}
        return run_limits.stopped(self, jobs, list(nodes.values()))

    def compete(self, requests: Mapping[str, Request]) -> dict[str, Standing]:
        whole, slots = machines.whole_pool(self._all_shapes)
        self.seen.add("a full pool")
        return Contest(self, whole.machine.cpus, slots).standings(requests)

    def is_exercised(self, setting: Setting) -> bool:
        key = setting.key
        if named := re.fullmatch(
            r"group_(?:quota(?:_dynamic)?|accept_surplus|autoregroup|prio_factor)_(.+)|(.+)_limit", key
        ):
            return (named[1] or named[2]) in self.seen
        if key.upper() in replay_reach.DEFAULT_QUEUE_LIMITS:
            return "a full queue" in self.seen
        if key in ("group_names", "group_accept_surplus", "group_autoregroup", "slot_weight"):
            return "a full pool" in self.seen
        if key.startswith(("job_transform_", "job_default_")) and key != "job_transform_names":
            sets = re.findall(r"(?im)^\s*(?:eval_?)?(?:set|default|copy)[ _]+(\w+)", setting.value)
            return not self.seen.isdisjoint([*map(str.lower, sets), key.rpartition("_")[2]])
        return "a job" in self.seen and bool(
            re.fullmatch(r"system_periodic_\w+(?<!_reason)(?<!_subcode)|preempt|modify_request_expr_\w+", key)
        )
