"""Slurm: a controller, which is also the submit node, and any number of compute nodes."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from lab.runtime.files import File
from lab.schedulers import supervised
from lab.schedulers.protocol import Control, Daemon, NodeSpec, RenderContext, Service
from lab.schedulers.slurm.daemons import DAEMONS
from lab.schedulers.upgrading import Rehearsal

if TYPE_CHECKING:
    from lab.schedulers.queue import Queue

_CONF = "/etc/slurm/slurm.conf"
_MUNGE_KEY = "/etc/batchlab/munge.key"
_MUNGE_IS_UP = "test -S /run/munge/munge.socket.2"


@dataclass(frozen=True)
class Slurm:
    """`lab.schedulers.protocol.Scheduler` describes its members."""

    name: str = "slurm"
    default_releases: tuple[str, ...] = ("debian:trixie",)
    distributions: tuple[str, ...] = ("debian:bullseye", "debian:bookworm", "debian:trixie", "debian:sid")
    main_program: str = "slurmctld"
    download_site: None = None
    logs: tuple[str, ...] = ("/var/log/slurm/*.log*",)
    environment: tuple[str, ...] = (f"SLURM_CONF={_CONF}",)
    memcheck_config: str = "MessageTimeout=30\nBatchStartTimeout=60"
    unreachable: str = (
        r"Unable to contact slurm controller|Socket timed out on send/recv|Zero Bytes were transmitted"
        r"|Munge encode failed|Protocol authentication error"
    )

    @property
    def daemons(self) -> Mapping[str, Daemon]:
        return {daemon.name: daemon for daemon in DAEMONS}

    def nodes(self, workers: int) -> tuple[NodeSpec, ...]:
        return (
            NodeSpec("ctl", ("manager", "submit"), ("munged", "slurmctld")),
            *(NodeSpec(f"n{number}", ("worker",), ("munged", "slurmd")) for number in range(1, workers + 1)),
        )

    def files(self, context: RenderContext, node: NodeSpec, overrides: Sequence[str]) -> dict[str, File]:
        from lab.schedulers.slurm import config

        return {
            _CONF: File(config.slurm_conf(context, overrides)),
            "/etc/slurm/cgroup.conf": File(config.cgroup_conf(context.version)),
            _MUNGE_KEY: File(context.secret, mode=0o600),
        }

    def services(self, context: RenderContext, node: NodeSpec) -> tuple[Service, ...]:
        # --force, because munged dislikes running as root.
        munge = ("munged", "--foreground", "--force", f"--key-file={_MUNGE_KEY}")
        if "manager" in node.roles:
            # slurmctld gives up on a node whose name does not resolve when it starts.
            after = f"getent hosts {' '.join(other.name for other in context.nodes)} >/dev/null"
            daemon = Service("slurmctld", ("slurmctld", "-D"), f"{_MUNGE_IS_UP} && {after}")
        else:
            daemon = Service("slurmd", ("slurmd", "-D"), f"{_MUNGE_IS_UP} && : </dev/tcp/ctl/6817")
        return Service("munged", munge), daemon

    def release_line(self, version: str) -> str:
        return ".".join(version.split(".")[:2])

    def rehearsal(self) -> Rehearsal:
        from lab.schedulers.slurm.rehearsal import REHEARSAL

        return REHEARSAL

    def queue(self) -> "Queue":
        from lab.schedulers.slurm.queue import SlurmQueue

        return SlurmQueue()

    def ready(self, context: RenderContext) -> str:
        return f"""
            nodes=$(scontrol --oneliner show nodes) || exit
            for node in {" ".join(node.name for node in context.nodes if "worker" in node.roles)}; do
                state=$(grep "^NodeName=$node " <<< "$nodes" | grep -o ' State=[^ ]*')
                case $state in *UNKNOWN* | *'*' | *NOT_RESPONDING* | *INVALID* | '')
                    echo "$node has not registered:$state"; exit 1
                esac
            done
        """

    def manageable(self, context: RenderContext) -> str:
        return "true"

    def submit(self, file: str) -> str:
        return f"sbatch {shlex.quote(f'./{file}')}"

    def control(self, action: Control, daemon: str, fast: bool, pids: Sequence[int]) -> str:
        return supervised.control(action, daemon, pids, "TERM")

    def reconfigure(
        self,
        node: NodeSpec,
        overrides: Sequence[str],
        among: Sequence[NodeSpec],
        pids: Mapping[str, Sequence[int]],
    ) -> str:
        if "manager" in node.roles:
            return "scontrol reconfigure"
        if any("manager" in other.roles for other in among) or not pids["slurmd"]:
            return "true"  # slurmctld passes the word on
        # SIGHUP kills a slurmd that has no handler for it yet. That one is about to read the file anyway.
        pid = pids["slurmd"][0]
        return f"grep -q '^SigCgt:.*[13579bdf]$' /proc/{pid}/status && kill -HUP {pid}; true"

    def stays_down(self, daemon: str) -> str:
        return supervised.stays_down(daemon)

    def adds_daemons(self, config: str) -> bool:
        return False

    def configured_daemons(self) -> str:
        return "true"  # Slurm's config gives no daemon a name

    def locate_logs(self) -> str:
        # Only a daemon that is up and well can be asked, so the files are read too. %h and %n stand for a node.
        return rf"""
            {{
                grep -rhis LogFile {PurePosixPath(_CONF).parent}
                pgrep '^slurmctld' >/dev/null && timeout 2 scontrol show config
                pgrep '^slurmd' >/dev/null && timeout 2 scontrol show slurmd
            }} 2>/dev/null | sed -En 's/%[hn]/*/g; s/^[^#]*Slurm\w* ?LogFile *= *(\/\S+).*/\1*/Ip'
        """
