"""Gives a pool's slurmdbd a site's accounts, users and QOSs, from what sacctmgr has printed of them."""

import re
import shlex
from collections.abc import Collection, Iterable, Iterator

from lab.schedulers.slurm.tool_outputs import QOS_HEADING
from lab.text import tables

DUMP = "/tmp/associations.cfg"
CLUSTER = r"""$(sed -En 's/^[^#]*\bClusterName *= *"?([^" #]+).*/\L\1/Ip' "$SLURM_CONF" | tail -n 1)"""
_SACCTMGR = "sacctmgr --immediate --quiet"
# sacctmgr shows these columns under shorter names than it takes.
_OPTIONS = {
    "maxtres": "MaxTRESPerJob",
    "maxtresmins": "MaxTRESMinsPerJob",
    "mintres": "MinTRESPerJob",
    "grpsubmit": "GrpSubmitJobs",
    "usagethres": "UsageThreshold",
    "minpriothres": "MinPrioThreshold",
    "maxsubmitpu": "MaxSubmitJobsPerUser",
    "maxsubmitpa": "MaxSubmitJobsPerAccount",
}
_NO_OPTIONS = ("name", "id", "descr", "description", "")


def qos_rules(table: str, dump: str) -> dict[str, dict[str, str]] | None:
    """Return each QOS with its options, or None if they are not known. Since 25.05 a dump has them too."""
    found: dict[str, dict[str, str]] = {}
    for name, rest in re.findall(r"""(?m)^QOS +- +['"]?([^'":\s]+)['"]?(.*)""", dump):
        found[name.lower()] = {key.lower(): value.strip("'\"") for key, value in _options(rest)}
    if table:
        rows = tables.rows(table.splitlines(), QOS_HEADING)
        found = {row["name"].lower(): row for row in rows}
    return found or None


def _options(text: str) -> list[tuple[str, str]]:
    return re.findall(
        r""":(\w+)\+?=('[^']*'|"[^"]*"|(?:[^:]|:(?![A-Z][A-Za-z]+[a-z][A-Za-z]*\+?=))*)""", text.strip()
    )


def before_the_controller(qos_names: Iterable[str]) -> str:
    """Return the script that adds the cluster and the QOSs, without which slurmctld may not start."""
    lines = [f'[ -n "$(sacctmgr --noheader show cluster {CLUSTER})" ] || {_SACCTMGR} add cluster {CLUSTER}']
    lines.append("known=$(sacctmgr --noheader --parsable2 show qos format=Name)")
    for name in map(shlex.quote, sorted(qos_names)):
        lines.append(f'grep -qixF -e {name} <<< "$known" || {_SACCTMGR} add qos name={name}')
    return "\n".join(["#!/bin/bash", "set -e", *lines, ""])


def set_qos(rules: dict[str, dict[str, str]]) -> Iterator[str]:
    """Yield the commands that give each QOS its limits."""
    for name, row in rules.items():
        options = [
            f"{_OPTIONS.get(key) or re.sub('pa$', 'PerAccount', re.sub('pu$', 'PerUser', key))}={value}"
            for key, value in row.items()
            if value and key not in _NO_OPTIONS
        ]
        if options:
            yield _changing(f"modify qos {shlex.quote(f'name={name}')} set {shlex.join(options)}")


def _changing(arguments: str) -> str:
    """Return a call of sacctmgr that does not fail merely because all is as it should be already."""
    is_as_wanted = 'grep -qi "nothing \\(modified\\|new\\)" <<< "$said"'
    return f'said=$(sacctmgr --immediate {arguments} 2>&1) || {is_as_wanted} || {{ echo "$said"; exit 1; }}'


def dump_for(dump: str, owners: Collection[str]) -> str:
    """Return a dump without the users who have no job, for a cluster that is named @cluster@."""
    kept = []
    for line in map(str.strip, dump.splitlines()):
        found = re.match(r"""(?i)(Cluster|Parent|Account|User) +- +['"]?([^'":]+)['"]?""", line)
        if found and found[1].lower() == "cluster":
            kept.append("Cluster - '@cluster@'")
        elif found and (found[1].lower() != "user" or found[2] in owners):
            kept.append(re.sub(r":Coordinator='[^']*'", "", line))
    return "\n".join([*kept, ""])


def load_dump(dump: str) -> Iterator[str]:
    """Yield the commands that load the file which `dump_for` has made of this dump.

    The cluster gets its own options first, since `load` does not apply them all to one that exists.
    """
    line = re.search(r"(?im)^ *Cluster +- +[^:\n]*(.*)", dump)
    options = [key + "=" + value.strip("'\"") for key, value in _options(line[1] if line else "")]
    if options := [each for each in options if not each.lower().startswith(("fairshare", "classification"))]:
        yield _changing(f"modify cluster name={CLUSTER} set {shlex.join(options)}")
    yield f'sed -i "s/@cluster@/{CLUSTER}/" {DUMP}'
    yield _changing(f"load file={DUMP}")


def made_up_dump(pairs: Collection[tuple[str, str]], qos_names: Collection[str]) -> str:
    """Return a dump in which each user has the accounts that its jobs name, every QOS, and no limit."""
    lines = [
        f"Cluster - 'any':QOS='{','.join(sorted({'normal', *qos_names}))}':DefaultQOS='normal'",
        "Parent - 'root'",
    ]
    accounts = sorted({account for _, account in pairs})
    lines += [f"Account - '{account}'" for account in accounts if account != "root"]
    default = dict(sorted(pairs))
    for account in accounts:
        lines.append(f"Parent - '{account}'")
        lines += [
            f"User - '{user}':DefaultAccount='{default[user]}'"
            for user, own in sorted(pairs)
            if own == account
        ]
    return "\n".join(lines)


def admit_user(user: str, accounts: Collection[str]) -> str:
    """Return a command that gives a user those of these accounts that exist, or else the first one that does."""
    names = (
        shlex.join(accounts)
        or "$(sacctmgr --noheader --parsable2 show accounts format=Account | grep -vx root | head -n 1)"
    )
    add = f"{_SACCTMGR} add user name={user} account=$account cluster={CLUSTER}"
    return f"for account in {names}; do {add} || true; done"
