"""How the effective configuration changed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from lab.schedulers.roles import Role
from lab.site.site import Site
from lab.site.uses import Uses
from lab.text.redact import redacted
from lab.upgrade.observe.workload import Workload
from lab.upgrade.record import Difference

Settings = Mapping[Role, Mapping[str, str]]

_SAYS_NOTHING = {
    "max",
    "min",
    "def",
    "default",
    "enable",
    "disable",
    "use",
    "want",
    "allow",
    "num",
    "condor",
    "slurm",
}
# Nearly every site has a setting that begins with one of these.
_TOO_WIDE = {
    "job",
    "sec",
    "master",
    "collector",
    "negotiator",
    "schedd",
    "startd",
    "starter",
    "slurmd",
    "slurmctld",
}


def read_settings(workload: Workload, roles: Iterable[Role]) -> Settings:
    """Ask one node of each role for the value of every setting."""

    def of(role: Role) -> dict[str, str]:
        dump = workload.ask_at_length("settings", node=role, user="root").check("reading the settings")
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
    families = {_family(setting.name): setting.name for kept in site.kept.values() for setting in kept}

    def closeness(name: str) -> tuple[int, str | None]:
        if name.lower() in site_sets:
            return 0, "the site sets it"
        if name.lower() in site.names:  # its value here is the lab's
            return 3, None
        if where := uses.of_attribute(name):
            return 1, f"{where} uses it"
        if (family := _family(name)) and family in families:
            return 2, f"the site sets {families[family]}"
        return 3, None

    ranked = []
    for (name, old, new), on in roles.items():
        rank, touches = closeness(name)
        change = Difference(
            setting=name, roles=tuple(on), before=old, after=new, site=not rank, touches=touches
        )
        ranked.append(((rank == 3, None in (old, new) and rank > 1, rank, name.lower()), change))
    return [change for _, change in sorted(ranked, key=lambda pair: pair[0])]


def _family(name: str) -> str:
    """Return the first words of a setting's name that say which feature it belongs to, such as Priority or DAGMAN."""
    words = [
        word.lower() for word in re.findall(r"[A-Z][a-z]+|[A-Z]+(?![a-z])|[a-z]+", name.rpartition(".")[2])
    ]
    while words and words[0] in _SAYS_NOTHING:
        words.pop(0)
    length = 2 if words and words[0] in _TOO_WIDE else 1
    return " ".join(words[:length]) if len(words) >= length else ""
