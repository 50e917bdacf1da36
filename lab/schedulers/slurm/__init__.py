"""Slurm: a controller, which is also the submit node, and any number of compute nodes."""

import re
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lab.node.files import File
from lab.node.kind import Control, Init, Service
from lab.node.paths import AGENT, BOOT_SCRIPTS, SEARCH_PATH
from lab.schedulers.component import SharedHome
from lab.schedulers.layout import Layout, NodeSpec, RenderContext
from lab.schedulers.protocol import Scheduler, components_of
from lab.schedulers.site_format import ConfigFormat
from lab.schedulers.slurm import accounting
from lab.schedulers.slurm.backup import Backup
from lab.schedulers.slurm.daemons import DAEMONS
from lab.schedulers.slurm.log_format import LOG_FORMAT
from lab.schedulers.slurm.paths import CONF, FOLDER, LOGS, MUNGE_IS_UP, MUNGE_KEY
from lab.schedulers.slurm.rest import Rest
from lab.schedulers.slurm.suite import SUITE
from lab.schedulers.suite import SuiteProfile
from lab.schedulers.upgrading import UpgradeProfile
from lab.schedulers.upstream import Upstream

if TYPE_CHECKING:
    from lab.schedulers.builds import Builds
    from lab.schedulers.queue import Queue
    from lab.schedulers.replaying import Replayer
    from lab.schedulers.tool_output import OutputFormat

_COMPONENTS = {each.name: each for each in (accounting.Accounting(), Rest(), Backup(), SharedHome())}
_ABSENT_NODES = f"{BOOT_SCRIPTS}/absent-nodes.sh"
# A daemon is about to read a config that may declare more nodes than it did at boot.
_BEFORE_READING = f"bash {_ABSENT_NODES} 2> /dev/null; "

_POWER_PROGRAMS = {
    f"{AGENT}/{name}": File(
        f'#!/bin/bash\nexport PATH={SEARCH_PATH}\nexec {AGENT}/power.sh {action} $(scontrol show hostnames "$1")\n',
        0o755,
    )
    for name, action in (("slurm-suspend", "off"), ("slurm-resume", "on"))
}


class Slurm(Scheduler):
    """`lab.schedulers.protocol.Scheduler` describes its members."""

    name = "slurm"
    default_releases = ("debian:trixie",)
    distributions = ("debian:bullseye", "debian:bookworm", "debian:trixie", "debian:sid")
    upstream = Upstream(
        repository="https://github.com/SchedMD/slurm.git",
        release_tag=r"(?:slurm-|v)?(\d+)[-.](\d+)[-.](\d+)(?:-[1-9])?",
        ticket=r"(?i)\b(?:ticket|bug|issue)s?:? ?#?(\d{2,6})\b",
        ticket_formats=("{}",),
        changelogs=("NEWS", "CHANGELOG", "CHANGELOG.md"),
        release_notes=("RELEASE_NOTES", "RELEASE_NOTES.md"),
        version_heading=r"(?i)[#* ]*(?:Changes in|Release Notes for) (?:Slurm )?(?:version )?(\d+\.\d+(?:\.\d+)?)",
        tools="s(?:acct(?:mgr)?|alloc|batch|bcast|cancel|control|diag|info|prio|queue|report|run|share|stat)",
        helpers=r"(?:slurm_)?_?(?:list|bit|hostlist|xstr|xhash|data|(?:un)?pack|pthread|x[a-z]*alloc|xfree|fatal).*",
    )
    has_official_binaries = False
    logs = (f"{LOGS}/*.log*",)
    environment = (f"SLURM_CONF={CONF}",)
    log_format = LOG_FORMAT
    daemons = DAEMONS
    components = _COMPONENTS
    config_files = (
        r"(slurm|slurmdbd|acct_gather|burst_buffer|cgroup|gres|helpers|job_container|mpi|oci|topology)\.conf"
    )
    launchers = ("srun", "salloc", "sattach")
    has_access_points = False
    guests_since = "22.05"
    memcheck_config = "MessageTimeout=30\nBatchStartTimeout=60"
    jump_config = ""
    unreachable = (
        r"Unable to contact slurm controller|Socket timed out on send/recv|Zero Bytes were transmitted"
        r"|Munge encode failed|Protocol authentication error|failed to open persistent connection"
        r"|Unable to connect to database|curl: \((7|28|52|56)\)"
    )

    def nodes(self, layout: Layout) -> tuple[NodeSpec, ...]:
        workers = (f"n{number}" for number in range(1, layout.workers + 1))
        return (
            NodeSpec("ctl", ("manager", "submit"), ("munged", "slurmctld")),
            *(NodeSpec(name, ("worker",), ("munged", "slurmd")) for name in workers),
        )

    def files(self, context: RenderContext, node: NodeSpec, overrides: Sequence[str]) -> dict[str, File]:
        from lab.schedulers.slurm import config

        if not node.shares_config:  # its commands must still authenticate as its daemon does
            overrides = re.findall(r"(?im)^AuthType *=.*", "\n".join(overrides))
        own = " ".join(other.name for other in context.nodes)
        return (
            {
                CONF: File(config.slurm_conf(context, overrides, node)),
                f"{FOLDER}/cgroup.conf": File(config.cgroup_conf(context, node)),
                MUNGE_KEY: File(context.secret, mode=0o600),
                _ABSENT_NODES: File(
                    f"OWN='{own}'\n{Path(__file__).with_name('absent_nodes.sh').read_text()}"
                ),
            }
            | _gpu_files(context.layout.gpus, node)
            | (_POWER_PROGRAMS if context.layout.guests else {})
        )

    def services(self, context: RenderContext, node: NodeSpec) -> tuple[Service, ...]:
        # --force, because munged dislikes running as root.
        munge = Service("munged", ("munged", "--foreground", "--force", f"--key-file={MUNGE_KEY}"))
        services = [munge]
        if "manager" in node.roles:
            # slurmctld gives up on a node whose name does not resolve when it starts.
            after = [
                MUNGE_IS_UP,
                f"getent hosts {' '.join(other.name for other in context.nodes)} >/dev/null",
            ]
            after += [
                component.prerequisite(context, node) for component in components_of(self, context.layout)
            ]
            services.append(Service("slurmctld", ("slurmctld", "-D"), " && ".join(after), unit="slurmctld"))
        if "worker" in node.roles:
            services.append(
                Service("slurmd", ("slurmd", "-D"), f"{MUNGE_IS_UP} && : </dev/tcp/ctl/6817", unit="slurmd")
            )
        return tuple(services)

    def release_line(self, version: str) -> str:
        return ".".join(version.split(".")[:2])

    def builds(self) -> "Builds":
        from lab.schedulers.slurm.builds import BUILDS

        return BUILDS

    def queue(self) -> "Queue":
        from lab.schedulers.slurm.queue import QUEUE

        return QUEUE

    def config_format(self) -> ConfigFormat:
        from lab.schedulers.slurm.site_config import CONFIG_FORMAT

        return CONFIG_FORMAT

    def output_format(self) -> "OutputFormat":
        from lab.schedulers.slurm.tool_outputs import OUTPUT_FORMAT

        return OUTPUT_FORMAT

    def replayer(self) -> type["Replayer"]:
        from lab.schedulers.slurm.replay import SlurmReplayer

        return SlurmReplayer

    def suite_profile(self) -> SuiteProfile:
        return SUITE

    def upgrade_profile(self) -> UpgradeProfile:
        from lab.schedulers.slurm.rehearsal import PROFILE

        return PROFILE

    def ready(self, context: RenderContext) -> str:
        return f"""
            nodes=$(scontrol --oneliner show nodes) || exit
            for node in {" ".join(context.names("worker"))}; do
                state=$(grep "^NodeName=$node " <<< "$nodes" | grep -o ' State=[^ ]*')
                case $state in *UNKNOWN* | *'*' | *NOT_RESPONDING* | *INVALID* | '')
                    echo "$node has not registered:$state"; exit 1
                esac
            done
        """

    def submit(self, file: str) -> str:
        return f"sbatch {shlex.quote(f'./{file}')}"

    def control(self, init: Init, action: Control, daemon: str, fast: bool, pids: Sequence[int]) -> str:
        will_read = action != "stop" and daemon in ("slurmctld", "slurmd")
        return (_BEFORE_READING if will_read else "") + init.control(action, daemon, pids, "TERM")

    def reconfigure(
        self,
        node: NodeSpec,
        overrides: Sequence[str],
        among: Sequence[NodeSpec],
        pids: Mapping[str, Sequence[int]],
    ) -> str:
        if "database" in node.roles:
            return f"{accounting.PROTECT_CONFIG} && {_hang_up(pids['slurmdbd'])}"
        managers = [other for other in among if "manager" in other.roles]
        if node in managers:
            command = "scontrol reconfigure" if node == managers[0] else _hang_up(pids["slurmctld"])
        else:
            command = "true" if managers else _hang_up(pids["slurmd"])  # slurmctld passes the word on
        return _BEFORE_READING + command

    def locate_logs(self) -> str:
        # Only a daemon that is up and well can be asked, so the files are read too. %h and %n stand for a node.
        return rf"""
            {{
                grep -rhis LogFile {FOLDER}
                pgrep '^slurmctld' >/dev/null && timeout 2 scontrol show config
                pgrep '^slurmd' >/dev/null && timeout 2 scontrol show slurmd
            }} 2>/dev/null | sed -En 's/%[hn]/*/g; s/^([^#]*Slurm\w* ?|\s*)LogFile *= *(\/\S+).*/\2*/Ip'
        """


def _hang_up(pids: Sequence[int]) -> str:
    """Return a command that has a daemon read its config, if it is running."""
    if not pids:
        return "true"
    # SIGHUP kills one that has no handler for it yet, and does not block it. That one is about to read the file anyway.
    return (
        f"{{ grep -Eq '^Sig(Cgt|Blk):.*[13579bdf]$' /proc/{pids[0]}/status && kill -HUP {pids[0]}; true; }}"
    )


def _gpu_files(count: int, node: NodeSpec) -> dict[str, File]:
    """Return gres.conf, and the boot script that makes its devices. Slurm takes any character device for one."""
    devices = [f"/dev/gpu{number}" for number in range(count)]
    files = {
        f"{FOLDER}/gres.conf": File("".join(f"Name=gpu File={device}\n" for device in devices)),
        f"{BOOT_SCRIPTS}/gpus.sh": File("".join(f"ln -s /dev/null {device}\n" for device in devices)),
    }
    if node.is_guest:  # a cgroup that denies a job a link to /dev/null would deny it /dev/null
        lines = (f"c {device} 666 - - - 195:{number}\n" for number, device in enumerate(devices))
        files["/etc/tmpfiles.d/gpus.conf"] = File("".join(lines))
        files[f"{BOOT_SCRIPTS}/gpus.sh"] = File("systemd-tmpfiles --create gpus.conf\n")
    return files if devices else {}
