"""HTCondor: a central manager, an access point and any number of execution points."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lab.schedulers import supervised
from lab.schedulers.protocol import CPUS, Blueprint, Control, File, Role, Seat, Service
from lab.schedulers.upgrading import Rehearsal

_HERE = Path(__file__).parent
_EVERYWHERE: tuple[Role, ...] = ("manager", "submit", "worker")
_HIBERNATION_PLUGIN = "/usr/local/libexec/batchlab-hibernate"


@dataclass(frozen=True)
class HTCondor:
    name: str = "htcondor"
    default_releases: tuple[str, ...] = ("debian:trixie",)
    distributions: tuple[str, ...] = ("debian:trixie", "debian:sid")
    download_site: str = "https://htcss-downloads.chtc.wisc.edu"
    main_program: str = "condor_master"
    environment: tuple[str, ...] = ("CONDOR_CONFIG=/etc/condor/condor_config",)
    logs: tuple[str, ...] = ("/var/log/condor/*Log*", "/var/log/condor/dprintf_failure.*")

    @property
    def daemons(self) -> Mapping[str, tuple[Role, ...]]:
        return {
            "master": _EVERYWHERE,
            "shared_port": _EVERYWHERE,
            "procd": _EVERYWHERE,
            "collector": ("manager",),
            "negotiator": ("manager",),
            "rooster": ("manager",),
            "defrag": ("manager",),
            "schedd": ("submit",),
            "shadow": ("submit",),
            "dagman": ("submit",),
            "startd": ("worker",),
            "starter": ("worker",),
        }

    def seats(self, workers: int) -> tuple[Seat, ...]:
        return (
            Seat("cm", ("manager",), ("master", "collector", "negotiator")),
            Seat("ap", ("submit",), ("master", "schedd")),
            *(Seat(f"ep{number}", ("worker",), ("master", "startd")) for number in range(1, workers + 1)),
        )

    def files(self, plan: Blueprint, seat: Seat, overrides: Sequence[str]) -> dict[str, File]:
        from lab.templating import render

        variables = {"seat": seat, "cpus": CPUS, "hibernation_plugin": _HIBERNATION_PLUGIN}
        # The count lets `reconfigure` see that a daemon has read the newest text.
        case = "\n".join([f"BATCHLAB_OVERRIDES = {len(overrides)}", *overrides, ""])
        return {
            "/etc/condor/condor_config": File(render(_HERE / "condor_config.j2", variables)),
            "/etc/condor/config.d/90-case.conf": File(case),
            "/etc/condor/passwords.d/POOL": File(plan.secret, mode=0o600),
            _HIBERNATION_PLUGIN: File((_HERE / "hibernate.sh").read_text(), mode=0o755),
        }

    def services(self, plan: Blueprint, seat: Seat) -> tuple[Service, ...]:
        # A daemon whose first update is lost stays invisible for its whole update interval.
        after = "" if "manager" in seat.roles else ": </dev/tcp/cm/9618"
        # As systemd would: what a dead master leaves running holds the ports that the next one needs.
        orphans = "|".join(map(self.process_name, self.daemons))
        return (Service("master", ("condor_master", "-f"), after, f"pkill -KILL -x '{orphans}'"),)

    def release_line(self, version: str) -> str:
        major, minor = version.split(".")[:2]
        # Before 9, every minor version was a series of its own.
        return f"{major}.{minor if minor == '0' or int(major) < 9 else 'x'}"

    def process_name(self, daemon: str) -> str:
        return f"condor_{daemon}"[:15]

    def rehearsal(self) -> Rehearsal:
        from lab.schedulers.htcondor.rehearsal import REHEARSAL

        return REHEARSAL

    def ready(self, plan: Blueprint) -> str:
        workers = [f"Machine {seat.name}" for seat in plan.seats if "worker" in seat.roles]
        return _has_ads([*workers, "Negotiator cm", "Scheduler ap"])

    def manageable(self, plan: Blueprint) -> str:
        # A master sends its first ad after a fixed 5 s, which is longer than the rest of the pool needs.
        return _has_ads([f"DaemonMaster {seat.name}" for seat in plan.seats])

    def submit(self, file: str) -> str:
        tool = "condor_submit_dag -force" if file.endswith(".dag") else "condor_submit"
        return f"{tool} {shlex.quote(f'./{file}')}"

    def control(self, action: Control, daemon: str, fast: bool) -> str:
        if daemon == "master":
            return supervised.control(action, daemon, self.process_name(daemon), "QUIT" if fast else "TERM")
        tool = {"stop": "condor_off", "start": "condor_on", "restart": "condor_restart"}[action]
        return f"{tool} {'-fast ' if fast and action != 'start' else ''}-daemon {daemon}"

    def reconfigure(self, seat: Seat, overrides: Sequence[str], among: Sequence[Seat]) -> str:
        return f"""
            condor_reconfig || exit
            for daemon in {" ".join(seat.daemons)}; do
                name=condor_$daemon
                while pgrep -x "${{name::15}}" >/dev/null &&
                    [ "$({_ask("$daemon", "BATCHLAB_OVERRIDES")})" != {len(overrides)} ]; do sleep 0.1; done
            done
        """

    def switched_off(self) -> str:
        return f"""
            if [ -e /run/batchlab/master.off ]; then echo {" ".join(self.daemons)}; exit; fi
            if pgrep -f '{_HIBERNATION_PLUGIN} [s]et' >/dev/null; then echo startd; fi
            timeout 10 condor_who -quick | sed -n 's/^\\([A-Z_]*\\) = "Hold"/\\L\\1/p'
        """

    def probe(self, daemon: str) -> str:
        if daemon in ("master", "collector", "negotiator", "schedd", "startd"):
            return _ask(daemon, "DAEMON_LIST")
        return f"pgrep -x {self.process_name(daemon)}"


def _has_ads(expected: Sequence[str]) -> str:
    return f"""
        ads=$(condor_status -any -af MyType Machine | sed 's/^Slot /Machine /') || exit
        for ad in {shlex.join(expected)}; do
            [[ $'\\n'$ads$'\\n' == *$'\\n'$ad$'\\n'* ]] || {{ echo "the collector has no ad for $ad"; exit 1; }}
        done
    """


def _ask(daemon: str, setting: str) -> str:
    """Ask the running daemon, found by its address file so that no other daemon need be up."""
    return f'condor_config_val -address "$(head -n 1 /var/log/condor/.{daemon}_address)" -{daemon} {setting}'
