"""Finds the settings in which two sites differ, and whether each reaches a pool."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from lab.schedulers.roles import Role
from lab.schedulers.site_format import Setting
from lab.site.site import Site


def between(old: Site, new: Site) -> dict[str, bool]:
    """Return each setting that differs, and each left-out file that does, with whether the two pools differ in it."""
    written = _differing(_by_name(old.written), _by_name(new.written))
    kept = _differing(_by_name(old.kept), _by_name(new.kept))
    spelled = {
        each.name.lower(): each.name for site in (old, new) for own in site.written.values() for each in own
    }
    files = _differing(_left_out(old), _left_out(new))
    return {spelled[name]: name in kept for name in written} | dict.fromkeys(files, False)


def _by_name(settings: Mapping[Role, Sequence[Setting]]) -> dict[str, list[object]]:
    found: dict[str, list[object]] = defaultdict(list)
    for role, own in sorted(settings.items()):
        for setting in own:
            if setting.name:
                found[setting.name.lower()].append(
                    (role, re.sub(r"^[\w.]+\s*=\s*", "", setting.text.strip()))
                )
    return found


def _left_out(site: Site) -> dict[str, list[object]]:
    """Return the content of each file with settings that no node gets."""
    places = {setting.where.rpartition(":")[0] for setting in site.treatments}
    places &= {each.where for each in (*site.not_rehearsed, *site.unread)}
    return {file.path.name: [file.data] for file in site.all_files if file.shown in places}


def _differing(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    return sorted(name for name in old.keys() | new.keys() if old.get(name) != new.get(name))
