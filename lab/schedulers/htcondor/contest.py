"""Lets groups compete for a machine that is as large as a site's whole pool.

Its slots are matched and never claimed. So in every cycle the negotiator hands an empty pool out anew, and a full pool
costs no process.
"""

import re
import shlex
from collections import Counter
from collections.abc import Mapping

from lab.errors import LabError
from lab.schedulers.htcondor.job_records import CLAUSE
from lab.schedulers.replaying import Replayer, Standing
from lab.schedulers.tool_output import Request

_LOG = "/var/log/condor/NegotiatorLog"
_OF_ITS_SIZE = (CLAUSE, "request", "require", "jobuniverse", "minhosts", "gpus")
_MOST_FACTORS, _MOST_PAUSES = 200, 600
# The shares count once so many cycles in a row have given the same. It takes longer to be sure of nothing at all.
_ALIKE, _ALIKE_IF_EMPTY, _MOST_CYCLES = 2, 6, 15


class Contest:
    """A contest in one replay's pool."""

    def __init__(self, replayer: Replayer, cpus: int, slots: int) -> None:
        self._replayer, self._shell, self._slots = replayer, replayer.shell, slots
        self._weight = -(-cpus // slots)
        """A group gets no more than it asks for, so each job counts for as many CPUs as a slot has."""

    def standings(self, requests: Mapping[str, Request]) -> dict[str, Standing]:
        """Return what each competitor gets beside the others, and alone."""
        many = {name: self._for_the_whole_pool(request) for name, request in requests.items()}
        self._set_priorities()
        together, found = self._fill(many), {}
        for name, request in many.items():
            alone, limit = self._fill({name: request})[name] if len(many) > 1 else together[name]
            found[name] = Standing(together[name][0], alone, limit)
        return found

    def _for_the_whole_pool(self, request: Request) -> Request:
        fields = [each for each in request.fields if not each[0].startswith(_OF_ITS_SIZE)]
        fields += [("LabWeight", str(self._weight)), (f"{CLAUSE}TARGET.LabWholePool =?= true", "")]
        return Request(request.owner, tuple(fields))

    def _fill(self, requests: Mapping[str, Request]) -> dict[str, tuple[float, str]]:
        """Release every competitor's jobs at once. Return the share that each is given, and why it gets no more."""
        names: dict[str, str] = {}
        limits = {}
        for name, request in requests.items():
            clusters, limits[name] = self._replayer.submit_many(request, 2 * self._slots, held=True)
            names |= dict.fromkeys(clusters, name)
        size = int(self._shell(f"wc -c < {_LOG}", node="manager"))
        self._shell("condor_release -all > /dev/null; true")
        cycle = self._a_steady_cycle(size, names)
        self._replayer.clear()
        for cluster, reason in re.findall(
            r"Rejected (\d+)\.\d+ .*>: (.*(?:quota|concurrency|ceiling).*)", cycle
        ):
            if cluster in names:
                limits[names[cluster]] = reason.strip()
        given = _matches(cycle, names)
        return {
            name: (
                given[name] / self._slots,
                limits[name]
                or (
                    "a quota, or a limit on running jobs"
                    if given[name] < self._slots and len(requests) == 1
                    else ""
                ),
            )
            for name in requests
        }

    def _a_steady_cycle(self, offset: int, names: Mapping[str, str]) -> str:
        """Return the log of a negotiation cycle whose matches are those of the cycles before it."""
        for _ in range(_MOST_PAUSES):
            self._shell.pause(0.5)
            log = self._shell(
                f"tail -c +{offset + 1} {_LOG} | grep -E 'Matched|Rejected|Negotiation Cycle'; true",
                node="manager",
            )
            cycles = re.findall(r"(?s)Started Negotiation Cycle(.*?)Finished Negotiation Cycle", log)
            given = [_matches(cycle, names) for cycle in cycles]
            needed = _ALIKE if given and given[-1] else _ALIKE_IF_EMPTY
            if len(given) > needed and all(each == given[-1] for each in given[-needed:]):
                return str(cycles[-1])
            if len(given) >= _MOST_CYCLES:
                return str(max(cycles, key=lambda cycle: _matches(cycle, names).total()))
        raise LabError("the negotiator did not hand the pool out in time; the machine may be too busy")

    def _set_priorities(self) -> None:
        """Forget what the replay has used, and give its submitters the priority factors of production."""
        site = self._replayer.site
        owners = {request.owner for request in site.requests}
        values: dict[str, dict[str, str]] = {}
        for position, block in enumerate(re.split(r"\n\s*\n", site.tables.get("priorities", ""))):
            for key, index, value in re.findall(r"(?m)^(Name|PriorityFactor)(\d*) = (\S+)", block):
                values.setdefault(index or f"ad {position}", {})[key] = value.strip('"')
        commands = ["condor_userprio -resetall"]
        for each in values.values():
            name, factor = each.get("Name", "").partition("@")[0], each.get("PriorityFactor", "")
            if re.fullmatch(r"[\d.]+", factor) and (name in owners or name.rpartition(".")[2] in owners):
                commands.append(f"condor_userprio -setfactor {shlex.quote(f'{name}@batchlab')} {factor}")
        self._shell(" && ".join(commands[:_MOST_FACTORS]), node="manager")


def _matches(cycle: str, names: Mapping[str, str]) -> Counter[str]:
    return Counter(
        names[cluster] for cluster in re.findall(r"Matched (\d+)\.\d+ ", cycle) if cluster in names
    )
