"""How the effective configuration changed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from lab.redact import redacted
from lab.schedulers.roles import Role
from lab.site.config import Site
from lab.upgrade.record import Difference
from lab.upgrade.workload import Workload

Settings = Mapping[Role, Mapping[str, str]]


def read_settings(workload: Workload, roles: Iterable[Role]) -> Settings:
    """Ask one node of each role for the value of every setting."""

    def of(role: Role) -> dict[str, str]:
        dump = workload.ask("settings", node=role, user="root").check("reading the settings")
        parts = (
            line.partition("=") for line in redacted(dump).splitlines() if not line.startswith((" ", "\t"))
        )
        return {
            name.strip(): value.strip() for name, equals, value in parts if equals and " " not in name.strip()
        }

    return {role: of(role) for role in roles}


def between(before: Settings, after: Settings, site: Site) -> list[Difference]:
    """Return what differs: first the settings that the site sets, then changed values, then what came or went."""
    roles = defaultdict(list)
    for role in before:
        for name in before[role].keys() | after[role].keys():
            if (old := before[role].get(name)) != (new := after[role].get(name)):
                roles[name, old, new].append(role)
    site_sets = site.names
    found = [
        Difference(setting=name, roles=tuple(on), before=old, after=new, site=name.lower() in site_sets)
        for (name, old, new), on in roles.items()
    ]
    return sorted(
        found,
        key=lambda change: (not change.site, None in (change.before, change.after), change.setting.lower()),
    )
