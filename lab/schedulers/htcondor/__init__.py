"""HTCondor: a central manager, one access point or more, and any number of execution points."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lab.node.files import File
from lab.node.kind import Control, Init, Service
from lab.node.paths import BOOT_SCRIPTS, REAL_SLEEP
from lab.schedulers.htcondor.components import COMPONENTS
from lab.schedulers.htcondor.daemons import DAEMONS, HIBERNATION_PLUGIN, ask
from lab.schedulers.htcondor.log_format import LOG_FORMAT
from lab.schedulers.htcondor.suite import SUITE
from lab.schedulers.layout import CPUS, Layout, NodeSpec, RenderContext
from lab.schedulers.protocol import Scheduler
from lab.schedulers.site_format import ConfigFormat
from lab.schedulers.suite import SuiteProfile
from lab.schedulers.upgrading import UpgradeProfile
from lab.schedulers.upstream import Upstream

if TYPE_CHECKING:
    from lab.schedulers.builds import Builds
    from lab.schedulers.queue import Queue
    from lab.schedulers.replaying import Replayer
    from lab.schedulers.tool_output import OutputFormat

_HERE = Path(__file__).parent
_GPU_INVENTORY = "/etc/condor/gpus.ad"
_WHO = "timeout 10 condor_who -quick"
# These settings name a database, or a record of jobs.
_NO_DAEMON_LOGS = r"\S*(JOB_QUEUE|EVENT|AUDIT|STATS|ADS?|CONSUMPTION|ACCOUNTANT)\S*"


class HTCondor(Scheduler):
    """`lab.schedulers.protocol.Scheduler` describes its members."""

    name = "htcondor"
    default_releases = ("debian:trixie",)
    distributions = ("debian:trixie", "debian:sid")
    has_official_binaries = True
    upstream = Upstream(
        repository="https://github.com/htcondor/htcondor.git",
        release_tag=r"[vV](\d+)[._](\d+)[._](\d+)",
        ticket=r"(?i:HTCONDOR[- ]|:jira:`)(\d+)|(?<!request )(?:#|:ticket:`|\\Ticket\{)(\d{3,5})\b",
        ticket_formats=("HTCONDOR-{}", "#{}"),
        changelogs=("docs/version-history", "doc/version-history"),
        version_heading=r"(?:\*\*\*|Version) (\d+\.\d+\.\d+)(?: \w+)?$|Upgrading from .* to (?:an?|the) (\d+\.\d+)",
        tools=r"condor_(?!schedd|startd|starter|shadow|master|collector|negotiator)[a-z_]+",
        helpers=r"(?:HashTable|List|SimpleList|ExtArray|StringList)::.*|v?formatstr\w*|_?\w*dprintf\w*",
    )
    environment = ("CONDOR_CONFIG=/etc/condor/condor_config",)
    logs = ("/var/log/condor/*Log*", "/var/log/condor/dprintf_failure.*")
    log_format = LOG_FORMAT
    daemons = DAEMONS
    components = COMPONENTS
    config_files = r"condor_config(\.\w+)?|90-case\.conf|config\.d/(\d+[-_][^./]*|[^/]*\.conf(ig)?)"
    launchers = ("condor_run",)
    has_access_points = True
    guests_since = "10.2"
    # valgrind cannot follow a clone() that shares memory. And a slow schedd and negotiator that first contact each
    # other at once wait for each other until they time out, again and again. The lab's cycles need no prompting.
    memcheck_config = (
        "USE_CLONE_TO_CREATE_PROCESSES = false\nTIMEOUT_MULTIPLIER = 5\nSCHEDD_SEND_RESCHEDULE = false"
    )
    # A master restarts its daemons when the clock skips, and kills those that seem to have been silent meanwhile.
    jump_config = "MAX_TIME_SKIP = 1000000000\nNOT_RESPONDING_TIMEOUT = 400000000"
    unreachable = (
        r"CEDAR:6001|SECMAN:200[47]|(?i:can't find address|failed to fetch ads|couldn't contact the condor_collector"
        r"|(failed|unable) to connect to (the )?(local )?(queue manager|schedd|collector|negotiator|startd))"
    )

    def nodes(self, layout: Layout) -> tuple[NodeSpec, ...]:
        access_points = ["ap", *(f"ap{number}" for number in range(2, layout.submit_nodes + 1))]
        workers = (f"ep{number}" for number in range(1, layout.workers + 1))
        return (
            NodeSpec("cm", ("manager",), ("master", "collector", "negotiator")),
            *(NodeSpec(name, ("submit",), ("master", "schedd")) for name in access_points),
            *(NodeSpec(name, ("worker",), ("master", "startd")) for name in workers),
        )

    def files(self, context: RenderContext, node: NodeSpec, overrides: Sequence[str]) -> dict[str, File]:
        from lab.text.templating import render

        layout = context.layout
        variables = {
            "node": node,
            "layout": layout,
            "manager": context.names("manager")[0],
            "has_stock_timers": context.has_stock_timers,
            "is_at_a_site": context.is_at_a_site,
            "cpus": CPUS,
            "hibernation_plugin": HIBERNATION_PLUGIN,
            "gpu_inventory": _GPU_INVENTORY,
            "probed": [name for name, daemon in DAEMONS.items() if daemon.has_address],
        }
        # The count lets `reconfigure` see that a daemon has read the newest text.
        case = "\n".join([f"BATCHLAB_OVERRIDES = {len(overrides)}", *overrides, ""])
        files = {
            "/etc/condor/condor_config": File(render(_HERE / "condor_config.j2", variables)),
            "/etc/condor/config.d/90-case.conf": File(case),
            "/etc/condor/passwords.d/POOL": File(context.secret, mode=0o600),
            HIBERNATION_PLUGIN: File((_HERE / "hibernate.sh").read_text(), mode=0o755),
        }
        if layout.gpus and "worker" in node.roles:
            files[_GPU_INVENTORY] = File(render(_HERE / "gpus.ad.j2", variables))
        if layout.submit_nodes > 1 and "submit" in node.roles:
            files[f"{BOOT_SCRIPTS}/tokens.sh"] = File(render(_HERE / "tokens.sh.j2", variables))
        return files

    def services(self, context: RenderContext, node: NodeSpec) -> tuple[Service, ...]:
        # A daemon whose first update is lost stays invisible for its whole update interval. One failed look-up
        # loses it too, and Podman's resolver has gaps while nodes join, so the address is written down.
        after = "" if "manager" in node.roles else ": </dev/tcp/cm/9618 && getent hosts cm >> /etc/hosts"
        # As systemd would: what a dead master leaves running holds the ports that the next one needs.
        return (Service("master", ("condor_master", "-f"), after, kill_orphans=True, unit="condor"),)

    def release_line(self, version: str) -> str:
        major, minor = version.split(".")[:2]
        # Before 9, every minor version was a series of its own.
        return f"{major}.{minor if minor == '0' or int(major) < 9 else 'x'}"

    def builds(self) -> "Builds":
        from lab.schedulers.htcondor.builds import BUILDS

        return BUILDS

    def queue(self) -> "Queue":
        from lab.schedulers.htcondor.queue import QUEUE

        return QUEUE

    def config_format(self) -> ConfigFormat:
        from lab.schedulers.htcondor.site_config import CONFIG_FORMAT

        return CONFIG_FORMAT

    def output_format(self) -> "OutputFormat":
        from lab.schedulers.htcondor.tool_outputs import OUTPUT_FORMAT

        return OUTPUT_FORMAT

    def replayer(self) -> type["Replayer"]:
        from lab.schedulers.htcondor.replay import HTCondorReplayer

        return HTCondorReplayer

    def suite_profile(self) -> SuiteProfile:
        return SUITE

    def upgrade_profile(self) -> UpgradeProfile:
        from lab.schedulers.htcondor.rehearsal import PROFILE

        return PROFILE

    def ready(self, context: RenderContext) -> str:
        workers = [f"Machine {name}" for name in context.names("worker")]
        negotiators = [f"Negotiator {name}" for name in context.names("manager")]
        return _has_ads([*workers, *negotiators, *(f"Scheduler {name}" for name in context.names("submit"))])

    def manageable(self, context: RenderContext) -> str:
        # A master sends its first ad after a fixed 5 s, which is longer than the rest of the pool needs.
        return _has_ads([f"DaemonMaster {node.name}" for node in context.nodes])

    def submit(self, file: str) -> str:
        tool = "condor_submit_dag -force" if file.endswith(".dag") else "condor_submit"
        return f"{tool} {shlex.quote(f'./{file}')}"

    def control(self, init: Init, action: Control, daemon: str, fast: bool, pids: Sequence[int]) -> str:
        if daemon == "master":
            return init.control(action, daemon, pids, "QUIT" if fast else "TERM")
        tool = {"stop": "condor_off", "start": "condor_on", "restart": "condor_restart"}[action]
        return f"{tool} {'-fast ' if fast and action != 'start' else ''}-daemon {shlex.quote(daemon)}"

    def reconfigure(
        self,
        node: NodeSpec,
        overrides: Sequence[str],
        among: Sequence[NodeSpec],
        pids: Mapping[str, Sequence[int]],
    ) -> str:
        waits = (
            f'while [ -e /proc/{pid} ] && [ "$({ask(daemon, "BATCHLAB_OVERRIDES")})" != {len(overrides)} ]; '
            f"do {REAL_SLEEP} 0.1; done"
            for daemon in pids
            if self.daemons[daemon].has_address
            for pid in pids[daemon][:1]
        )
        return "\n".join(["condor_reconfig || exit", *waits])

    def stays_down(self, init: Init, daemon: str) -> str:
        master_is_off = init.stays_down("master")
        if daemon == "master":
            return master_is_off
        # The master calls one that it was told to stop Hold, Dead or Exited, and leaves out one that is not listed.
        is_coming = shlex.quote(f'^{daemon} = "(Alive|Startup|Hung)"')
        has_answered = f"states=$({_WHO}) && grep -q MASTER <<< $states"
        return f"{master_is_off} || {{ {has_answered} && ! grep -Eiq {is_coming} <<< $states; }}"

    def adds_daemons(self, config: str) -> bool:
        return "DAEMON_LIST" in config.upper()

    def configured_daemons(self) -> str:
        return rf"{_WHO} | sed -n 's/^\(\w*\)_PID = /\L\1 /p'"

    def locate_logs(self) -> str:
        # A starter adds its slot to the name, a gridmanager its user, and a rotation the time.
        return rf"""
            condor_config_val -dump -expand LOG | grep -Eiv '^({_NO_DAEMON_LOGS}) =' | sed -En '
                s/^(\S+[.])?LOG = (\/.*)/\2\/*Log*/Ip
                s/^\S+_LOG = (\/.*)/\1*/I; T; s/[.]root[*]$/*/; p'
        """


def _has_ads(expected: Sequence[str]) -> str:
    return f"""
        ads=$(condor_status -any -af MyType Machine | sed 's/^Slot /Machine /; s/[.]batchlab$//') || exit
        for ad in {shlex.join(expected)}; do
            [[ $'\\n'$ads$'\\n' == *$'\\n'$ad$'\\n'* ]] || {{ echo "the collector has no ad for $ad"; exit 1; }}
        done
    """
