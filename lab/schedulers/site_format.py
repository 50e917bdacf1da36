"""Defines how a site configures a scheduler, and how the lab adapts that config to a pool of its own."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lab.schedulers.roles import Role
from lab.schedulers.site_files import Tree

UNKNOWN_LINE = "a line"
"""The name of a setting that the lab cannot read. Only the scheduler's own parser says whether it is valid."""
SECURITY = "security"
"""The site's own security settings. A pool can be asked to do without them, as without a component."""

Values = Mapping[str, str]
"""The value of each setting that a site makes for one kind of node, by its name in lower case."""


@dataclass(frozen=True)
class Setting:
    """A setting is one statement in a site's config."""

    name: str
    """The name is empty for a line that only controls others, such as `if`."""
    value: str
    text: str
    where: str
    """This is its place, as file:line."""
    adds: bool = False
    """This is True if it adds to earlier settings of its name, as a partition does, and replaces none."""


@dataclass(frozen=True)
class Rule:
    """A rule says what becomes of some settings. The first that fits decides; with none, a setting is in force."""

    names: str
    why: str
    """This says why the lab does not take them as they are. It is empty if the lab does."""
    values: str = ""
    rehearsed: bool = True
    """This is False if what they do is left untried, rather than done the lab's way."""
    rewrite: Callable[[str], str] | None = None
    """This turns the site's text into the lab's. Without it, the setting is dropped."""
    along: str = ""
    """This pattern matches the settings that mean nothing without it, and are set aside with it."""

    def fits(self, setting: Setting) -> bool:
        """Return whether the setting's name, with or without a `DAEMON.` prefix, and its value match this rule."""
        names = (setting.name, setting.name.rpartition(".")[2])
        is_named = any(re.fullmatch(self.names, name, re.I) for name in names)
        return is_named and bool(re.search(self.values, setting.value, re.I))


def in_force(names: str, values: str = "") -> Rule:
    """Return the rule that takes these settings as they are, whatever later rules say."""
    return Rule(names, "", values)


@dataclass(frozen=True)
class Fitting:
    """A fitting is what the lab does so that one kind of node can run with a site's settings."""

    rules: Sequence[Rule]
    config: str = ""
    """These settings follow the site's."""
    more_daemons: str = ""
    """These settings start the site's further daemons. Cases run without them, since a step names one daemon."""
    more_nodes: str = ""
    """This pattern matches the settings that define the site's own nodes. Cases run without them too."""
    boot_script: str = ""
    """This makes the folders and the keys that the site's settings name."""
    components: Mapping[str, str] = field(default_factory=dict)
    """The pool gets these components. Each has the name of the setting that asks for it."""
    gpus: int = 0


@dataclass(frozen=True)
class ConfigFormat:
    """A config format says how a scheduler's config is read, and how it is adapted to the lab."""

    folder: str
    """A node keeps its config here."""
    read: Callable[[Tree, Role], Iterator[Setting]]
    fit: Callable[[Role, Mapping[Role, Values], Collection[str]], Fitting]
    """This is given a role, every role's values, and the components that the pool must do without."""
    needs_file: str
    """This pattern matches the settings that name a file which must exist."""
    config_files: str
    """This pattern matches the names of the files that look like config, and so must not be passed over in silence."""
    parser: Path
    """This script gives files to the release's own parsers. lab/upgrade/parsers.py says how it is called."""
    free_names: str = "(?!)"
    """A regular expression for the settings of whose names a site chooses a part."""
    side_files: str = "(?!)"
    """This pattern matches the names of the files that the script has parsed one by one."""
    plugins: Callable[[str, str], Iterable[str]] = lambda key, value: ()
    """This returns the plugins that a setting names. One that it needs only if the old build has it ends in `?`."""
