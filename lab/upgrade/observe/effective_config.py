"""How the effective configuration changed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from lab.runtime.node import WHOLE_OUTPUT
from lab.schedulers.roles import Role
from lab.site.site import Site
from lab.site.uses import Uses
from lab.text.redact import redacted
from lab.upgrade.observe.workload import Workload
from lab.upgrade.record import Difference

Settings = Mapping[Role, Mapping[str, str]]


def read_settings(workload: Workload, roles: Iterable[Role]) -> Settings:
    """Ask one node of each role for the value of every setting."""

    def of(role: Role) -> dict[str, str]:
        dump = workload.ask("settings", node=role, user="root", limit=WHOLE_OUTPUT).check(
            "reading the settings"
        )
        parts = (
            line.partition("=") for line in redacted(dump).splitlines() if not line.startswith((" ", "\t"))
        )
        return {
            name.strip(): value.strip() for name, equals, value in parts if equals and " " not in name.strip()
        }

    return {role: of(role) for role in roles if role != "database"}


def between(before: Settings, after: Settings, site: Site, uses: Uses) -> list[Difference]:
    """Return what differs, with what touches the site first. Changed values come before what came or went."""
    roles = defaultdict(list)
    for role in before:
        for name in before[role].keys() | after[role].keys():
            if (old := before[role].get(name)) != (new := after[role].get(name)):
                roles[name, old, new].append(role)
    site_sets = site.in_force

    def touches(name: str) -> str | None:
        if name.lower() in site_sets:
            return "the site sets it"
        # A setting that the site makes, and that is not in force, has the lab's value here.
        where = None if name.lower() in site.names else uses.of_attribute(name)
        return where and f"{where} uses it"

    found = [
        Difference(
            setting=name,
            roles=tuple(on),
            before=old,
            after=new,
            site=name.lower() in site_sets,
            touches=touches(name),
        )
        for (name, old, new), on in roles.items()
    ]
    return sorted(
        found,
        key=lambda each: (
            not each.site,
            not each.touches,
            None in (each.before, each.after),
            each.setting.lower(),
        ),
    )
