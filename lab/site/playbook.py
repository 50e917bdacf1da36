"""Runs a site's playbook on idle nodes, and takes the files that it wrote for the site's config.

A task that is delegated to any other host, localhost included, goes to a spare container.
"""

import io
import logging
import os
import re
import shlex
import shutil
import subprocess
import tarfile
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from lab import schedulers
from lab.case.pool_spec import PoolSpec
from lab.errors import InputError
from lab.pool.pool import Pool
from lab.release import ansible
from lab.runtime.node import WHOLE_OUTPUT, Node
from lab.runtime.protocol import Runtime
from lab.schedulers.layout import NodeSpec
from lab.schedulers.release import Release
from lab.schedulers.roles import Role
from lab.schedulers.site_files import Folder, SiteFile
from lab.schedulers.topology import plain
from lab.site.folder import MAX_BYTES, ROLE_NAMES
from lab.site.site import SkippedSetting
from lab.text.redact import redacted

log = logging.getLogger(__name__)

_PLUGINS = Path(__file__).with_name("ansible_plugins")
_MARK = "/run/batchlab-before-playbook"
# The modules that need a real machine, or the network. They are skipped.
_SKIPPED_MODULES = (
    "systemd|systemd_service|service|service_facts|sysvinit|reboot|sysctl|modprobe|mount|hostname|timezone|selinux|"
    "seboolean|firewalld|ufw|iptables|package|apt|apt_key|apt_repository|deb822_repository|yum|dnf5?|yum_repository|"
    "rpm_key|pip|get_url|uri|git|synchronize|wait_for|cron|mysql_\\w+"
)


@dataclass
class PlaybookResult:
    """A playbook's result is the files that it wrote, and the parts of it that could not be tried."""

    files: dict[Role, list[SiteFile]] = field(default_factory=dict)
    """The keys are the first role of each kind of node."""
    skipped: list[SkippedSetting] = field(default_factory=list)
    unmatched_plays: list[SkippedSetting] = field(default_factory=list)
    """These are the entries of `skipped` for plays whose group has no lab node."""
    folders: dict[Role, dict[str, Folder]] = field(default_factory=dict)
    """The folders that it made or changed, by their paths."""


def run_and_collect(
    runtime: Runtime, playbook: Path, release: Release, groups: Mapping[str, Collection[Role]]
) -> PlaybookResult:
    """Run the playbook on a pool with no daemons, and return what it wrote and what it had to skip."""
    log.info("Applying %s", playbook)
    launcher, plan = _no_network_prefix(runtime), PoolSpec(workers=2)
    with Pool(runtime, plain(release, plan.layout), plan) as pool:
        pool.start(daemons=False)
        *specs, spare = pool.specs()
        for spec in specs:
            pool.nodes[spec.name].run(f"touch {_MARK}").check("preparing for the playbook")
        names = {name: role for role, names in ROLE_NAMES.items() for name in names}
        names |= {f"{name}s": role for name, role in names.items()}
        names |= {
            f"{prefix}_{name}": role
            for name, role in names.items()
            for prefix in ("condor", release.scheduler)
        }
        hosts = {spec.name: {"batchlab_container": pool.nodes[spec.name].container.id} for spec in specs}
        inventory = {
            name: {"hosts": {spec.name: None for spec in specs if _is_for(spec, roles, release)}}
            for name, roles in {**{name: [role] for name, role in names.items()}, **groups}.items()
            if name not in hosts
        }
        result = _apply(
            runtime, playbook, inventory | {"all": {"hosts": hosts}}, pool.nodes[spare.name], launcher
        )
        result.files = {spec.roles[0]: _written(pool.nodes[spec.name], playbook) for spec in specs}
        result.folders = {spec.roles[0]: _folders(pool.nodes[spec.name]) for spec in specs}
        return result


def _is_for(node: NodeSpec, roles: Collection[Role], release: Release) -> bool:
    """Return whether a node is in a group with these roles. The controller stands in for the database's machine."""
    has_database = "accounting" in schedulers.named(release.scheduler).components
    is_stand_in = has_database and "database" in roles and "manager" in node.roles
    return is_stand_in or bool(set(roles).intersection(node.roles))


def _apply(
    runtime: Runtime, playbook: Path, inventory: Mapping[str, object], spare: Node, launcher: str
) -> PlaybookResult:
    result = PlaybookResult()

    def listen(event: str, data: dict[str, Any]) -> None:
        def skip(subject: str, why: str) -> None:
            result.skipped.append(
                SkippedSetting(redacted(subject), os.path.relpath(data.get("task_path") or playbook), why)
            )

        module = str(data.get("task_action", "")).rpartition(".")[2]
        if event == "playbook_on_no_hosts_matched":
            skip(f"play '{data.get('play')}'", "no lab node is in its group; see --group")
            result.unmatched_plays.append(result.skipped[-1])
        elif event == "runner_on_skipped" and re.fullmatch(_SKIPPED_MODULES, module):
            skip(f"task '{data['task']}'", f"{module} needs a real machine, or the network")
        elif event == "runner_on_failed" and data.get("ignore_errors"):
            skip(f"task '{data['task']}'", "it failed on a node with no daemon running, and no network")

    # Extra variables outrank all that a playbook can say, in delegated tasks too. Any host that is no node, even
    # localhost, is the spare container.
    container = f"{{{{ batchlab_container | default('{spare.container.id}') }}}}"
    forced = runtime.ansible_connection(container) | {
        "ansible_user": "root",
        "ansible_become": False,
        "ansible_python_interpreter": "python-for-ansible",  # see playbooks/release/finish.yml
    }
    environment = {"BATCHLAB_SKIPPED_MODULES": _SKIPPED_MODULES, "ANSIBLE_CALLBACK_PLUGINS": str(_PLUGINS)}
    try:
        ansible.run(playbook.absolute(), inventory, forced, environment, listen, launcher)
    except ansible.PlaybookError as error:
        raise InputError(redacted(f"{error.where or playbook}: {error}")) from None
    return result


def _no_network_prefix(runtime: Runtime) -> str:
    """Return a command prefix that cuts Ansible off from the network, or raise InputError if that is not possible.

    Lookups run beside Ansible, not in a node. The prefix is usable only if the engine is reached without a network.
    """
    command = "unshare --map-current-user --net" if os.geteuid() else "unshare --net"
    possible = runtime.address.startswith("unix:") and shutil.which("unshare")
    works = possible and subprocess.run([*shlex.split(command), "true"], capture_output=True).returncode == 0
    if not works:
        raise InputError(
            "--playbook: its lookups would run on this machine with its network, since that can be cut off only with "
            "an engine on a local socket, and where `unshare --net` is allowed. Run the playbook on a test machine, "
            "and give the files that it wrote with --site."
        )
    return command


def _folders(node: Node) -> dict[str, Folder]:
    found = node.run(
        f"find / -xdev -path /usr -prune -o -type d -cnewer {_MARK} -printf '%u:%g %m %p\\n'",
        limit=WHOLE_OUTPUT,
    )
    lines = re.findall(r"(?m)^(\S+:\S+) (\d+) (/.*)$", found.output)
    return {path: Folder(owner, mode) for owner, mode, path in lines}


def _written(node: Node, playbook: Path) -> list[SiteFile]:
    accounts = r"/etc/(passwd|group|g?shadow|sub[ug]id|hosts|hostname|resolv\.conf|\.pwd\.lock)-?"
    node.run(
        f"find /etc /usr /opt /srv -regextype egrep -type f -cnewer {_MARK} -size -{MAX_BYTES}c "
        f"! -regex '{accounts}' ! -name '*.pyc' -print0 | tar --null -T - -cf /run/written.tar"
    ).check("collecting what the playbook wrote")
    with tarfile.open(fileobj=io.BytesIO(node.read("/run/written.tar"))) as tar:
        return [
            SiteFile(PurePosixPath("/", entry.name), file.read(), f"/{entry.name} (from {playbook.name})")
            for entry in tar
            if (file := tar.extractfile(entry))
        ]
