"""Defines how a site configures a scheduler, and how the lab adapts that config to a pool of its own."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from lab.node.kind import Capability
from lab.schedulers.component import Layer
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile, Tree

UNKNOWN_LINE = "a line"
"""The name of a setting that the lab cannot read. Only the scheduler's own parser says whether it is valid."""
INCLUDED_COMMAND = "include command"
"""The name of a statement that takes more config from what a program prints."""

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

    @property
    def key(self) -> str:
        """Return the name in lower case, without a `DAEMON.` prefix. A group's name may have dots of its own."""
        name = self.name.lower()
        return name if name.startswith("group_") else name.rpartition(".")[2]


@dataclass(frozen=True)
class Rule:
    """A rule says what becomes of some settings. The first that fits decides; with none, a setting is in force."""

    names: str
    """These exact names are separated by commas. A `#` in one stands for any number."""
    why: str
    """This says why the lab does not take them as they are. It is empty if the lab does."""
    values: str = ""
    rehearsed: bool = True
    """This is False if what they do is left untried, rather than done the lab's way."""
    rewrite: Callable[[str], str] | None = None
    """This turns the site's text into the lab's. Without it, the setting is dropped."""
    along: str = ""
    """These settings mean nothing without it, and are set aside with it."""
    unless: Capability | None = None
    """The rule is only for nodes that lack this."""

    @cached_property
    def _names(self) -> set[str]:
        return names_in(self.names)

    def fits(self, setting: Setting) -> bool:
        """Return whether the rule names the setting, and its pattern is found in the setting's value."""
        spellings = (setting.name.lower(), setting.key, re.sub(r"\d+", "#", setting.key))
        return not self._names.isdisjoint(spellings) and bool(re.search(self.values, setting.value, re.I))


def names_in(listed: str) -> set[str]:
    """Return the names in a list with commas, in lower case."""
    return {name.strip().lower() for name in listed.split(",")}


def in_force(names: str, values: str = "") -> Rule:
    """Return the rule that takes these settings as they are, whatever later rules say."""
    return Rule(names, "", values)


@dataclass(frozen=True)
class NodeAdaptation:
    """An adaptation is what the lab does so that one kind of node can run with a site's settings."""

    rules: Sequence[Rule]
    config: str = ""
    """These settings follow the site's."""
    more_daemons: str = ""
    """These settings start the site's further daemons. Cases run without them, since a step names one daemon."""
    timers: Collection[str] = ()
    """These settings, in lower case, give way to the lab's in the pool of a case that wants short timers."""
    in_a_case: Callable[[Setting], str] = lambda setting: setting.text
    """This returns a setting's text for the pool of a case, which has only the lab's nodes."""
    for_a_case: str = ""
    """These settings follow the site's in the pool of a case."""
    cycle_seconds: float = 0
    """The site's timers may keep a job that could start waiting for this long."""
    boot_script: str = ""
    """This makes the folders and the keys that the site's settings name."""
    components: Mapping[str, str] = field(default_factory=dict)
    """The pool gets these components. Each has the name of the setting that asks for it."""
    gpus: int = 0
    without_gpus: str = ""
    """If workers with GPUs may turn other jobs away, a rehearsal gets one more worker, with these settings."""


@dataclass(frozen=True)
class Traced:
    """One thing that a scheduler's parser did while it read a config."""

    what: Literal["file", "include", "include if there", "names file", "names folder"]
    path: str
    """The file that it began to read, or the path to which an include or a setting led it."""
    source: str = ""
    line: int = 0
    """An include stands on this line of the file at `source`."""


@dataclass(frozen=True)
class ConfigFormat:
    """A config format says how a scheduler's config is read, and how it is adapted to the lab."""

    folder: str
    """A node keeps its config here."""
    main_file: str
    """This pattern matches the end of the path of a file by which the top of a config is known."""
    lay_out: Callable[[Sequence[SiteFile], Role], dict[str, SiteFile]]
    """This returns the files that the scheduler would find unasked, by their paths in a node."""
    with_markers: Callable[[SiteFile], str]
    """This returns a file's text with lines that make the parser tell where it is."""
    read_trace: Callable[[str], Iterator[Traced]]
    """This returns what the parser did, from what it printed for such files."""
    settings_in: Callable[[Tree, tuple[SiteFile, ...]], Iterator[Setting]]
    """This returns the settings of the last file in a chain of includes."""
    fit: Callable[[Role, Mapping[Role, Values], Collection[str]], NodeAdaptation]
    """This is given a role, every role's values, and the components that the pool must do without."""
    needs_file: str
    """This pattern matches the settings that name a file which must exist, or no job would run."""
    names_a_key: str
    """The files that these settings name are keys, whatever they are called."""
    looks_like_config: Callable[[SiteFile], bool]
    """No decision can rest on a site of which such a file was not read."""
    submit_tools: Mapping[str, str]
    """For each tool that submits jobs, a shell script that runs `$tool` with `$@` and the options in `$options`."""
    words_of: Callable[[Setting], Iterable[str]]
    """This returns the words of a setting that a release ignores in silence if it does not know them."""
    parser: Path
    """This script gives files to the release's own parsers. lab/site/parser.py says how it is called."""
    value_in_a_node: str
    """This command prints the value that the setting {name} has in a node."""
    roles_of_host: Callable[[str, Sequence[str]], Sequence[Role]]
    """This returns the roles of a host, as far as its name and the texts of its files tell them."""
    file_of: Callable[[Setting], str | None] = lambda setting: None
    """This returns the name of a file that a setting makes a daemon read, although it does not name it."""
    read_unasked: str = "(?!)"
    """This pattern matches the names of the files beside the main one that are read although nothing names them."""
    side_files: str = "(?!)"
    """This pattern matches the names of the files that the script has parsed one by one."""
    files_for_cgroups: str = "(?!)"
    """This pattern matches those of them that can be put in force where workers have cgroups."""
    plugins: Callable[[str, str], Iterable[str]] = lambda key, value: ()
    """This returns the plugins that a setting names. One that it needs only if the old build has it ends in `?`."""
    more_plugins: Sequence[Layer] = ()
    """These layers have the plugins that a distribution packages apart."""
