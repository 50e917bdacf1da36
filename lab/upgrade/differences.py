"""How the effective configuration changed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from lab.bundle.secrets import scrubbed
from lab.schedulers.protocol import Role
from lab.site.site import Site
from lab.upgrade.findings import Difference
from lab.upgrade.workload import Workload

Settings = Mapping[Role, Mapping[str, str]]


def settings(workload: Workload, roles: Iterable[Role]) -> Settings:
    def of(role: Role) -> dict[str, str]:
        lines = scrubbed(
            workload.ask("settings", node=role, user="root").check("reading the settings")
        ).splitlines()
        parts = (line.partition("=") for line in lines if not line.startswith((" ", "\t")))
        return {
            name.strip(): value.strip() for name, equals, value in parts if equals and " " not in name.strip()
        }

    return {role: of(role) for role in roles}


def between(before: Settings, after: Settings, site: Site) -> list[Difference]:
    """Those that the site touches first, then changed values, then settings that came or went."""
    roles = defaultdict(list)
    for role in before:
        for name in before[role].keys() | after[role].keys():
            if (old := before[role].get(name)) != (new := after[role].get(name)):
                roles[name, old, new].append(role)
    touched = site.names
    found = [
        Difference(name, tuple(on), old, new, name.lower() in touched)
        for (name, old, new), on in roles.items()
    ]
    return sorted(
        found, key=lambda each: (not each.site, None in (each.before, each.after), each.setting.lower())
    )
