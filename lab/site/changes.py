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
    spelled = _spellings(old, new)
    files = _differing(_left_out(old), _left_out(new))
    return {spelled[name]: name in kept for name in written} | dict.fromkeys(files, False)


def not_in_force(old: Site, new: Site) -> dict[str, str]:
    """Return the place of each setting and file in which two sites differ, where the difference reaches no pool.

    A setting counts even if only a word of it is set aside, such as a partition's AllowGroups.
    """
    before, after = _set_aside(old), _set_aside(new)
    places = {name: new.place_of(name) or old.place_of(name) or name for name in _differing(before, after)}
    spelled = _spellings(old, new)
    found = {spelled[name]: where for name, where in places.items()}
    return found | {name: name for name in _differing(_left_out(old), _left_out(new))}


def _spellings(*sites: Site) -> dict[str, str]:
    """Return how the sites write each setting's name, by that name in lower case."""
    return {each.name.lower(): each.name for site in sites for own in site.written.values() for each in own}


def _set_aside(site: Site) -> dict[str, set[tuple[str, ...]]]:
    """Return, for each name, the words that its settings have and that no node gets, behind the first of each."""
    kept: dict[str, set[str]] = defaultdict(set)
    for setting in (each for own in site.kept.values() for each in own):
        kept[setting.where] |= _words(setting)
    found = defaultdict(set)
    for setting in (each for own in site.written.values() for each in own if each.name):
        if lost := _words(setting) - kept[setting.where]:
            found[setting.name.lower()].add((setting.text.split()[0].lower(), *sorted(lost)))
    return found


def _words(setting: Setting) -> set[str]:
    # The lab spells ALL out, and gives each node a state of its own.
    return {
        word
        for word in re.sub(r"\s*=\s*", "=", setting.text).split()
        if not re.fullmatch(r"(?i)nodes=all|state=(unknown|idle)", word)
    }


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
