"""Submits a site's recorded jobs to a slurmctld that has the site's nodes, partitions and accounting rules."""

import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from lab.errors import LabError
from lab.node.files import File
from lab.node.paths import BOOT_SCRIPTS, USER
from lab.schedulers.replaying import SCRIPT, Answer, Replayer, Standing, WorkerKind, names_set_in
from lab.schedulers.roles import Role
from lab.schedulers.site_format import Setting
from lab.schedulers.site_setup import SiteSetup
from lab.schedulers.slurm import accounting, associations, config, machines, replay_reach
from lab.schedulers.slurm.contest import Contest, cycles, listed
from lab.schedulers.slurm.job_records import INTERACTIVE, as_a_batch_job, megabytes_in, seconds_in
from lab.schedulers.slurm.paths import FOLDER
from lab.schedulers.tool_output import Request, Usage

# Of two values for one of these, Slurm takes the first.
_SHORT_TIMERS = "sched_interval=1,bf_interval=1,batch_sched_delay=0,default_queue_depth=10000"
# Jobs that have ended count against MaxJobCount for minutes, so the site's own is put in force only at the end.
_NO_LIMIT_ON_JOBS = "MaxJobCount=1000000"
_TERMS = (
    *("Partition", "QOS", "Account", "TimeLimit", "NumNodes", "NumCPUs", "MinMemoryNode", "MinMemoryCPU"),
    *("MemPerTres", "CpusPerTres", "Features", "Licenses", "TresPerNode", "TresPerJob", "Nice", "Requeue"),
    *("OverSubscribe", "ReqNodeList", "ExcNodeList"),
)
_WAITS_ITS_TURN = ("None", "Priority", "BeginTime")
_PAUSE, _MOST_PAUSES, _A_YEAR = 0.25, 1200, 365 * 86400


class SlurmReplayer(Replayer):
    """`lab.schedulers.replaying.Replayer` describes its members."""

    functions = Path(__file__).with_name("replay.sh")
    reach = replay_reach.REACH
    _may_be_full = False
    start_seconds = 45  # slurmctld launches the job of a node that has just come up only every 30 s

    @cached_property
    def _nodes(self) -> list[str]:
        return [
            name for _, names, _ in machines.nodes_of(self.site.written.get("manager", ())) for name in names
        ]

    @cached_property
    def _qos(self) -> dict[str, dict[str, str]] | None:
        return associations.qos_rules(self.site.tables.get("qos", ""), self.site.tables.get("accounts", ""))

    @cached_property
    def _topology(self) -> File | None:
        return next(
            (file.for_a_node() for file in self.site.files if file.path.name == "topology.conf"), None
        )

    @property
    def _has_accounting(self) -> bool:
        return "accounting" in self.site.components

    @property
    def machine_count(self) -> int:
        return len(self._nodes)

    def pool(self, workers: Sequence[WorkerKind]) -> dict[str, Any]:
        if not self._nodes:
            self.notes.append(
                "The site's files declare no nodes, so jobs were replayed on two small ones; "
                "give `scontrol show nodes` and `scontrol show partitions`."
            )
            return {"workers": 2, "gpus": workers[0].gpus, "with": self._components}
        return {"workers": 1, "with": self._components}

    @property
    def _components(self) -> list[str]:
        return [name for name in self.site.components if name != "backup"]

    def in_force(self, role: Role, kept: Sequence[Setting]) -> Sequence[Setting]:
        if role == "database" or not self._nodes:
            return kept
        written = self.site.written["manager"]
        own = machines.declared(
            written, has_groups="groups" in self.site.tables, has_accounting=self._has_accounting
        )
        own += [
            each for each in written if each.key in ("topologyplugin", "topologyparam") and self._topology
        ]
        return [*(each for each in kept if each.key not in machines.RECORDS), *own]

    def equip(self, setup: SiteSetup, workers: Sequence[WorkerKind]) -> SiteSetup:
        own = self.site.values.get("manager", {}).get("schedulerparameters", "").strip('"')
        text = f"SchedulerParameters={','.join(filter(None, [_SHORT_TIMERS, own]))}\n{_NO_LIMIT_ON_JOBS}\n"
        files = self.own_files()
        if self._nodes:
            text += machines.SETTINGS
            files[f"{FOLDER}/gres.conf"] = File(machines.gres_conf(self.site.written["manager"]))
            files[f"{BOOT_SCRIPTS}/devices.sh"] = File(machines.MAKE_DEVICES)
            files |= {f"{FOLDER}/topology.conf": self._topology} if self._topology else {}
        if self._has_accounting:
            files[accounting.ADD_USERS] = File(associations.before_the_controller(self._qos_names), 0o755)
        roles: tuple[Role, ...] = ("manager", "worker")
        return replace(
            setup,
            config={**setup.config, **{role: f"{setup.config.get('manager', '')}\n{text}" for role in roles}},
            files={role: {**own, **files} for role, own in setup.files.items()},
        )

    def overridden(self) -> set[str]:
        return names_set_in(machines.SETTINGS) if self._nodes else set()

    def limit_the_whole_queue(self) -> None:
        self.call("limit_jobs", replay_reach.max_job_count(self.site), node="manager")
        self._may_be_full = True

    @cached_property
    def _qos_names(self) -> set[str]:
        """Return the QOSs that the site has. If it has not listed them, it is taken to have each that it names."""
        if self._qos is not None:
            return set(self._qos)
        texts = [
            *(file.text for file in self.site.files if file.is_text),
            self.site.tables.get("accounts", ""),
        ]
        texts += [*self.site.job_options, *(" ".join(self.spelled(each)) for each in self.site.requests)]
        lists = (
            each
            for text in texts
            for each in re.findall(
                r"""(?i)(?:\b(?:Allow|Deny|Default)?QOS *\+?= *|^-q)['"]?([\w,.+-]+)""", text
            )
        )
        return {name.lstrip("+-") for each in lists for name in each.lower().split(",")} - {"", "all"}

    def prepare(self) -> None:
        if not self._has_accounting:
            return
        named = {
            each.lower()
            for option in self.site.job_options
            for each in re.findall(r"^(?:--account=|-A)(\S+)", option)
        }
        if self._qos is None:
            self.notes.append("The site's QOSs were made up, without limits; give `sacctmgr -P show qos`.")
        if not (dump := self.site.tables.get("accounts")):
            self.notes.append(
                "The site's accounts were made up, without limits; give `sacctmgr dump CLUSTER`."
            )
            pairs = {(each.owner, dict(each.fields).get("account", "lab")) for each in self.site.requests}
            dump = associations.made_up_dump(
                {*pairs, *((USER, each) for each in named or ["lab"])}, self._qos_names
            )
        owners = {USER, "root", *(each.owner for each in self.site.requests)}
        commands = [*associations.set_qos(self._qos or {}), *associations.load_dump(dump)]
        commands += [associations.admit_user(USER, named)] if self.site.job_files else []
        for owner, wckey in {(each.owner, dict(each.fields).get("wckey")) for each in self.site.requests}:
            commands += (
                [f"sacctmgr -iQ add user name={owner} {shlex.quote(f'wckey={wckey}')} || true"]
                if wckey
                else []
            )
        files = {
            associations.DUMP: File(associations.dump_for(dump, owners)),
            "/tmp/accounts": File("\n".join(commands)),
        }
        self.shell("bash /tmp/accounts", files=files)
        self.shell(f"{SCRIPT} wait_for_associations {associations.CLUSTER}")

    @classmethod
    def policy_options(cls, request: Request, settings: Sequence[Setting]) -> list[str]:
        return [
            each for each in cls.spelled(request) if each.startswith(("--account=", "--wckey=", "--comment="))
        ]

    @staticmethod
    def spelled(request: Request) -> list[str]:
        fields = dict(request.fields)
        tool = [INTERACTIVE] if fields.pop(INTERACTIVE, None) is not None else []
        return [*tool, *(f"--{name}={value}" if value else f"--{name}" for name, value in fields.items())]

    def submission(self, request: Request, *, held: bool) -> str:
        options = [*self.spelled(request), *(["--hold"] if held else [])]
        if INTERACTIVE in options:
            return shlex.join([SCRIPT, "allocate", *options[1:]])
        tool = f"{SCRIPT} sbatch_once" if self._may_be_full else "sbatch"
        return f"{tool} --parsable --output=/dev/null -D /tmp {shlex.join(options)} --wrap 'sleep 1000'"

    def as_an_array(self, request: Request, size: int, last_index: int) -> Request:
        return as_a_batch_job(request, array=f"{max(0, last_index - size + 1)}-{last_index}")

    def copies(self, request: Request, count: int) -> Request:
        return super().copies(request, count) if count > 1 else as_a_batch_job(request)

    def competitor_of(self, request: Request, answer: Answer) -> str:
        terms = {"User": request.owner} if "Account" not in answer.terms else {}
        terms |= {
            name: answer.terms[name] for name in ("Account", "QOS", "Partition") if name in answer.terms
        }
        return " ".join(f"{name}={value}" for name, value in terms.items())

    def admitted(self, ids: Collection[str]) -> dict[str, Answer]:
        found = {}
        for line in self.shell("scontrol --all --oneliner show job").splitlines():
            whole = dict(reversed(re.findall(r"(?<!\S)([\w/:]+)=(\S*)", line)))
            if (job_id := whole.get("ArrayJobId") or whole.get("JobId", "")) in ids:
                terms = {
                    name: whole[name] for name in _TERMS if whole.get(name, "(null)") not in ("(null)", "")
                }
                terms["NumNodes"] = terms.get("NumNodes", "").partition("-")[0]
                # Releases differ in how they spell a resource, and in what they call a job that shares no CPU.
                if terms.get("OverSubscribe") in ("OK", "NO"):
                    del terms["OverSubscribe"]
                terms = {name: re.sub(r"gres[:/]", "", value) for name, value in terms.items()}
                found[job_id] = Answer("starts", terms=terms, whole=whole)
                self.seen |= {*whole.get("Partition", "").lower().split(","), *map(str.lower, terms)}
        return found

    def follow(self, ids: Collection[str]) -> dict[str, Answer]:
        found: dict[str, Answer] = {}
        quiet_since = None
        for _ in range(_MOST_PAUSES + 8 * len(ids)):
            if len(found) == len(ids):
                return found
            self.shell.pause(_PAUSE)
            rows = listed(self.shell, "%A|%T|%r|%N", f"--states=all --jobs={','.join(ids)}")
            waiting = {
                job: reason for job, state, reason, _ in rows if state == "PENDING" and job not in found
            }
            decided = {
                job: self._verdict(*rest) for job, *rest in rows if job not in found and job not in waiting
            }
            # Nothing but a preemption, and so a start, gives one of these jobs a time to begin.
            decided |= {job: Answer("starts") for job, reason in waiting.items() if reason == "BeginTime"}
            decided |= {
                job: Answer("held", why) for job, why in waiting.items() if re.search("(?i)held", why)
            }
            if decided or any(state == "COMPLETING" for _, state, _, _ in rows):
                quiet_since = None
            elif quiet_since is None:
                quiet_since = cycles(self.shell)
            elif cycles(self.shell) >= quiet_since + 3:
                stuck = {job: why for job, why in waiting.items() if why not in _WAITS_ITS_TURN} or waiting
                decided, quiet_since = {job: Answer("never starts", why) for job, why in stuck.items()}, None
            if decided:
                self.shell(f"scancel {' '.join(decided)} 2> /dev/null; true")
                found |= decided
        raise LabError("slurmctld did not decide on the jobs in time; the machine may be too busy")

    def _verdict(self, state: str, reason: str, nodes: str) -> Answer:
        self.seen |= set(config.expand(nodes.lower()))
        if state in ("CANCELLED", "FAILED", "DEADLINE") and not nodes:
            return Answer("removed", f"{state}, {reason}")
        return Answer("fails", f"{state}, {reason}") if state in ("FAILED", "NODE_FAIL") else Answer("starts")

    def stopped(self, jobs: Sequence[tuple[Answer, Sequence[Usage]]]) -> list[dict[str, int]]:
        shown = self.shell("scontrol show config && scontrol --all --oneliner show partitions")
        grace = dict(
            re.findall(r"(?m)^(?:PartitionName=(\S+) .*)?\bOverTimeLimit *= *(\d+|UNLIMITED)", shown)
        )
        found = []
        for answer, runs in jobs:
            limit = seconds_in(answer.terms.get("TimeLimit", ""))
            more = seconds_in(grace.get(answer.terms.get("Partition", "")) or grace.get("", "0"))
            is_limited = limit and more is not None
            last = (limit or 0) + (more or 0)
            found.append({"its time limit": sum(run.seconds > last for run in runs)} if is_limited else {})
        return found

    def unrecorded_limits(self, answer: Answer, runs: Sequence[Usage]) -> dict[str, int]:
        found = {}
        memory = re.search(r"\bmem=([^,]+)", answer.whole.get("ReqTRES") or answer.whole.get("TRES", ""))
        if memory and self._enforces_memory:
            found["MB of memory"] = megabytes_in(memory[1])
        if "TimeLimit" in answer.terms and not any(run.seconds for run in runs):
            found["minutes"] = (seconds_in(answer.terms["TimeLimit"]) or _A_YEAR) // 60
        return found

    @cached_property
    def _enforces_memory(self) -> bool:
        return replay_reach.enforces_memory(self.site)

    def compete(self, requests: Mapping[str, Request]) -> dict[str, Standing]:
        self.seen.add("a full pool")
        return Contest(self).standings(requests)

    def ready_for_job_files(self) -> None:
        if self._nodes:
            self.shell(f"{SCRIPT} start_first_nodes > /dev/null 2>&1", node="worker")
            self.shell(f"setsid -f {SCRIPT} start_nodes_on_demand &> /dev/null", node="worker")

    def is_exercised(self, setting: Setting) -> bool:
        first = setting.value.split()[0].strip('"').lower() if setting.value.strip() else ""
        if setting.key in machines.RECORDS:
            return not self.seen.isdisjoint(config.expand(first) or [first])
        met = {
            "defmempercpu": "minmemorycpu",
            "defmempernode": "minmemorynode",
            "grestypes": "trespernode",
            "licenses": "licenses",
            "maxjobcount": "a full queue",
            "priorityweightqos": "a full pool",
            "priorityweightfairshare": "a full pool",
            "prioritytype": "a full pool",
        }
        return setting.key in met and met[setting.key] in self.seen
