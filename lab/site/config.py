"""Turns a site's files into config that names nothing of production."""

import re
import shlex
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from typing import get_args

from lab.node.kind import Capability
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile, Tree, closest, meant_by
from lab.schedulers.site_format import (
    INCLUDED_COMMAND,
    UNKNOWN_LINE,
    ConfigFormat,
    Rule,
    Setting,
    Values,
    names_in,
)
from lab.site.left_out import files_left_out
from lab.site.secrets import is_key
from lab.site.site import Site, SkippedSetting, Treatment
from lab.site.user_names import UserNames

_PATH = re.compile(r"(?:\$\(\w+\)|(?<![\w/:)]))(?:/[\w.+*-]+)+")
_IN_EVERY_NODE = re.compile(r"(/usr)?/bin/(true|false|sleep|echo|sh|bash|env|cat|logger|hostname|date)$")
_NO_FILE = Rule("", "the file that it names is not among the site's", rehearsed=False)
_FOR_EVERY_SCHEDULER = [
    Rule(
        UNKNOWN_LINE,
        "the lab cannot tell what it sets, so only the release's own parser gets it",
        rehearsed=False,
    ),
    Rule(INCLUDED_COMMAND, "config that a program prints is not put in force", rehearsed=False),
]
_BEST_FIRST: tuple[Treatment, ...] = get_args(Treatment)


@dataclass(frozen=True)
class SiteFiles:
    """A site's files, and the settings that they hold, by the first role of each kind of node."""

    everything: Sequence[SiteFile] = ()
    trees: Mapping[Role, Tree] = field(default_factory=dict)
    written: Mapping[Role, Sequence[Setting]] = field(default_factory=dict)
    skipped: Sequence[SkippedSetting] = ()
    """This is what was already left out while the files were collected."""
    worker_kind: str = ""
    """The name of the folder that has its workers' files, if the site has several kinds of worker."""
    other_workers: Sequence["SiteFiles"] = ()
    """The same site with each further kind of worker."""
    user_names: UserNames = field(default_factory=UserNames)

    @property
    def read_as_config(self) -> set[str]:
        """Return the files whose settings some kind of node has, as messages name them."""
        return {file.shown for tree in self.trees.values() for file in tree.config_files}


def read(
    everything: Sequence[SiteFile],
    trees: Mapping[Role, Tree],
    config_format: ConfigFormat,
    skipped: Sequence[SkippedSetting],
) -> SiteFiles:
    """Find the settings in each role's files. Whether they are valid is for the scheduler to say."""
    written = {
        role: [setting for file in tree.entries for setting in config_format.settings_in(tree, (file,))]
        for role, tree in trees.items()
    }
    return SiteFiles(everything, trees, written, skipped)


def adapt(
    given: SiteFiles,
    config_format: ConfigFormat,
    worked_out: Mapping[Role, Values] | None = None,
    without: Collection[str] = (),
    capabilities: Collection[Capability] = (),
) -> Site:
    """Return the site with the format's rules applied to its settings.

    `worked_out` has the values that the scheduler's own parser gave, where it has macros to work out. `without` names
    the components that the pool cannot have, and `capabilities` what its nodes can do.
    """
    values = {role: (worked_out or {}).get(role) or _as_written(own) for role, own in given.written.items()}
    adaptations = {role: config_format.fit(role, values, without) for role in values}
    settings = [setting for own in given.written.values() for setting in own]
    left_out = list(files_left_out(given.everything, given.trees.values(), settings, config_format))
    is_taken = re.compile(config_format.files_for_cgroups if "cgroups" in capabilities else "(?!)").fullmatch
    for_cgroups = [
        each.file for each in left_out if each.treatment == "parsed_only" and is_taken(each.file.path.name)
    ]
    left_out = [each for each in left_out if each.file not in for_cgroups]
    # A daemon must not find one of the site's config files in a node.
    staying = given.read_as_config | {each.file.shown for each in left_out if each.treatment}
    naming_keys = (
        setting.value for setting in settings if setting.key in names_in(config_format.names_a_key)
    )
    key_names = {path.rpartition("/")[2] for value in naming_keys for path in _PATH.findall(value)}
    keys = [
        file
        for file in given.everything
        if (is_key(file) or file.path.name in key_names) and file.shown not in staying
    ]
    staying |= {file.shown for file in keys}
    kept: dict[Role, list[Setting]] = {role: [] for role in values}
    copied: dict[Role, dict[str, SiteFile]] = {}
    outcomes: dict[Setting, list[tuple[Treatment, Rule | None]]] = defaultdict(list)
    for role, tree in given.trees.items():
        others = [file for file in tree.files if file.shown not in staying]
        # Scripts and plugins may load each other, so all of them come along.
        copied[role] = {path_in_node(file, config_format): file for file in others if _may_be_copied(file)}
        copied[role] |= {
            f"{config_format.folder}/{file.path.name}": file for file in for_cgroups if file in others
        }
        rules = [rule for rule in adaptations[role].rules if rule.unless not in capabilities]
        for setting, rule in _with_rules(given.written[role], rules):
            if (needed := config_format.file_of(setting)) and all(
                file.path.name != needed for file in given.everything
            ):
                outcomes[setting].append(("unread", Rule("", f"{needed} is not among the site's files")))
                continue
            if rule is None and (located := _with_files_copied(setting, others, config_format, copied[role])):
                kept[role].append(located)
                outcomes[setting].append(("in_force", None))
                continue
            rule = rule or _NO_FILE
            if rule.rewrite:
                kept[role].append(replace(setting, text=rule.rewrite(setting.text)))
            outcomes[setting].append(("adapted" if rule.rehearsed else "parsed_only", rule))
        replaced = [each for each in given.written[role] if outcomes[each][-1][0] == "adapted"]
        script = "".join(_like_the_sites_folders(replaced, values[role], tree, config_format))
        adaptations[role] = replace(adaptations[role], boot_script=script + adaptations[role].boot_script)

    treatments: dict[Setting, Treatment] = {}
    remarks: dict[Treatment, list[SkippedSetting]] = {
        "adapted": [SkippedSetting(file.path.name, file.shown, "keys stay behind") for file in keys],
        "parsed_only": list(given.skipped),
        "unread": list(_not_given(given)),
    }
    for setting, by_role in outcomes.items():
        treatment, rule = min(by_role, key=lambda outcome: _BEST_FIRST.index(outcome[0]))
        if setting.name == INCLUDED_COMMAND:
            treatment = "unread"
        if setting.name:
            treatments[setting] = treatment
        if rule:
            remarks[treatment].append(SkippedSetting(setting.name, setting.where, rule.why))
    treatments |= {statement: "in_force" for file in for_cgroups for statement in _statements(file)}
    for each in left_out:
        remark = SkippedSetting(each.file.path.name, each.file.shown, each.why)
        remarks[each.treatment or "parsed_only"].append(remark)
        if each.treatment:
            treatments |= dict.fromkeys(_statements(each.file), each.treatment)
    return Site(
        given.written,
        values,
        kept,
        copied,
        adaptations,
        treatments,
        list(dict.fromkeys(remarks["adapted"])),
        list(dict.fromkeys(remarks["parsed_only"])),
        list(dict.fromkeys(remarks["unread"])),
        given.trees,
    )


def _like_the_sites_folders(
    settings: Sequence[Setting], values: Values, tree: Tree, config_format: ConfigFormat
) -> Iterator[str]:
    """Yield the commands that give each of the lab's folders the owner and the mode of the one that it stands for."""
    for name in dict.fromkeys(each.name for each in settings if re.fullmatch(r"\w+", each.name)):
        if folder := tree.folders.get(values.get(name.lower(), "").rstrip("/")):
            yield (
                f'folder=$({config_format.value_in_a_node.format(name=name)}) && [ -d "$folder" ] &&\n'
                f'    chown {shlex.quote(folder.owner)} "$folder" && chmod {folder.mode} "$folder" || true\n'
            )


def _as_written(settings: Sequence[Setting]) -> Values:
    """Return the last value of each setting. Those that add to each other get a line each."""
    values: dict[str, str] = {}
    for setting in settings:
        name = setting.name.lower()
        values[name] = (
            f"{values[name]}\n{setting.value}" if setting.adds and name in values else setting.value
        )
    return values


def _may_be_copied(file: SiteFile) -> bool:
    """Return whether a file can lie in a node unasked. One in config.d would be read, and a unit would be replaced."""
    return file.path.parent.name != "config.d" and file.path.suffix != ".service"


def _not_given(given: SiteFiles) -> Iterator[SkippedSetting]:
    """Yield each further config file that a setting names in vain. Every package names a condor_config.local."""
    for role, tree in given.trees.items():
        for path in tree.missing:
            if not path.endswith("/condor_config.local"):
                yield SkippedSetting(
                    path, path, f"the {role} nodes would read it, and it is not among the site's files"
                )


def _statements(file: SiteFile) -> list[Setting]:
    """Return a setting for each line of a config file that the lab does not read itself."""
    lines = file.lines() if file.is_text else ()
    return [Setting(UNKNOWN_LINE, "", "", where) for where, line in lines if line.partition("#")[0].strip()]


def _with_rules(settings: Sequence[Setting], rules: Sequence[Rule]) -> list[tuple[Setting, Rule | None]]:
    """Return each setting with its rule, or None if it is in force. One that depends on another shares its rule."""
    own = [_rule_for(setting, rules) for setting in settings]
    leading = {
        name: rule for rule in dict.fromkeys(own) if rule and rule.along for name in names_in(rule.along)
    }
    return [(setting, rule or leading.get(setting.key)) for setting, rule in zip(settings, own, strict=True)]


def _rule_for(setting: Setting, rules: Sequence[Rule]) -> Rule | None:
    fitting = (rule for rule in (*_FOR_EVERY_SCHEDULER, *rules) if setting.name and rule.fits(setting))
    rule = next(fitting, None)
    return rule if rule and rule.why else None


def path_in_node(file: SiteFile, config_format: ConfigFormat) -> str:
    """Return where a node has one of the site's files."""
    rooted = file.path.parts[0] in ("/", "etc", "usr", "opt")
    return f"/{str(file.path).lstrip('/')}" if rooted else f"{config_format.folder}/{file.path}"


def _with_files_copied(
    setting: Setting, others: Sequence[SiteFile], config_format: ConfigFormat, copied: dict[str, SiteFile]
) -> Setting | None:
    """Add the files that the setting names to `copied`, and return the setting with their paths in a node.

    Return None if it needs a file that the site lacks.
    """
    text, missing = setting.text, False
    for path in _PATH.findall(setting.value):
        if "*" in path:
            folder, _, pattern = path.rpartition("/")
            folders = closest(folder, {file.path.parent for file in others})[:1]
            inside = [
                file for file in others if file.path.parent in folders and fnmatch(file.path.name, pattern)
            ]
            copied |= {f"{folder}/{file.path.name}": file for file in inside}
            missing = missing or not inside
        elif _IN_EVERY_NODE.match(path):
            continue
        elif (named := meant_by(path, others, setting.where)) is None:
            missing = missing or not path.startswith(("$(LIBEXEC)", "$(BIN)", "$(SBIN)"))
        elif path.startswith("$") or "/../" in path:
            place = path_in_node(named, config_format).replace("/config.d/", "/")
            text, copied[place] = text.replace(path, place), named
        else:
            copied[path] = named
    needed = re.fullmatch(config_format.needs_file, setting.key, re.I)
    return None if missing and needed else replace(setting, text=text)
