"""Finds what a new site changes although nothing that a rehearsal observes can show what that does to jobs."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from lab.schedulers.replaying import Reach
from lab.schedulers.site_format import Setting
from lab.site import changes
from lab.site.site import Site

Standing = Literal["overridden", "needs records", "unobserved", "harmless", "judged"]
_GRAVEST_FIRST: tuple[Standing, ...] = ("overridden", "needs records", "unobserved", "harmless", "judged")
REASONS: dict[Standing, str] = {
    "overridden": "the replay has a value of its own for that",
    "needs records": "only records of jobs can show what that does; give --jobs-from",
    "unobserved": "nothing that the lab observes shows what that does to jobs",
}


def changed_settings(
    old: Site, new: Site, reach: Reach, overridden: Collection[str], *, has_records: bool
) -> dict[str, Standing]:
    """Return each changed setting that reaches a pool, with how far it is tested.

    A setting counts as unobserved unless it is known to be judged. A macro is as the settings that use it.
    """
    settings = [each for site in (old, new) for own in site.written.values() for each in own if each.name]

    def standing(setting: Setting, within: frozenset[str]) -> Standing:
        if re.fullmatch(reach.by_the_rollout, setting.key):
            return "judged"
        found = [standing(user, within | {user.key}) for user in _users(setting, settings, within)]
        if re.fullmatch(reach.harmless, setting.key) and not found:
            return "harmless"
        if setting.key in overridden or f"{setting.key} {setting.value.lower()}".strip() in overridden:
            return "overridden"
        if re.fullmatch(reach.by_records, setting.key):
            found.append("judged" if has_records else "needs records")
        elif re.fullmatch(reach.by_requests, setting.key):
            found.append("judged")
        if "judged" in found:
            found = [each for each in found if each != "harmless"]
        return min(found, key=_GRAVEST_FIRST.index, default="unobserved")

    texts = [{each.text for own in site.written.values() for each in own} for site in (old, new)]
    result: dict[str, Standing] = {}
    for name in (name for name, is_in_force in changes.between(old, new).items() if is_in_force):
        named = {(each.key, each.text): each for each in settings if each.name.lower() == name.lower()}
        edited = [each for each in named.values() if each.text in texts[0] ^ texts[1]] or named.values()
        result[name] = min(
            (standing(each, frozenset([each.key])) for each in edited), key=_GRAVEST_FIRST.index
        )
    return result


def _users(setting: Setting, settings: Sequence[Setting], within: Collection[str]) -> Iterator[Setting]:
    """Yield one setting of each name that expands this one, or that lists it as an attribute."""
    name = re.escape(setting.key)
    expands, lists = re.compile(rf"(?i)\$\w*\({name}\b"), re.compile(rf"(?i)\b{name}\b")
    users = {
        each.key: each
        for each in settings
        if each.key not in within
        and (lists if each.key.endswith(("_attrs", "_exprs")) else expands).search(each.value)
    }
    yield from users.values()
