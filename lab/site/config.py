"""Turns a site's files into config that names nothing of production."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from functools import cached_property
from typing import get_args

from lab.paths import BOOT_SCRIPTS
from lab.redact import redacted
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.site_format import UNKNOWN_LINE, ConfigFormat, Rule, Setting, Values
from lab.site.site import Site, SkippedSetting, Treatment

_KEY_FILE = re.compile(r"(?i)(passwords|tokens)\.d/|\.(key|pem|crt|keytab|jwk|token)$|id_rsa")
_ABOUT_SECRETS = re.compile(r"(?i)password|secret")
_CODE_FILE = re.compile(r"config\.d/|\.(conf|config|inc|lua|sh|py|pl)$")
_PATH = re.compile(r"(?:\$\(\w+\)|(?<![\w/:)]))(?:/[\w.+*-]+)+")
_IN_EVERY_NODE = re.compile(r"(/usr)?/bin/(true|false|sleep|echo|sh|bash|env|cat|logger|hostname|date)$")
_CREDENTIAL = Rule("", "it holds a credential")
_NO_FILE = Rule("", "the file that it names is not among the site's, or is not text", rehearsed=False)
_FOR_EVERY_SCHEDULER = [
    Rule(
        UNKNOWN_LINE,
        "the lab cannot tell what it sets, so only the release's own parser gets it",
        rehearsed=False,
    ),
    Rule("include command", "config that a program prints is not put in force", rehearsed=False),
]
_BEST_FIRST: tuple[Treatment, ...] = get_args(Treatment)


@dataclass(frozen=True)
class SiteFiles:
    """A site's files, and the settings that they hold, by the first role of each kind of node."""

    trees: Mapping[Role, Tree] = field(default_factory=dict)
    written: Mapping[Role, Sequence[Setting]] = field(default_factory=dict)
    keys: Sequence[SiteFile] = ()
    skipped: Sequence[SkippedSetting] = ()
    """This is what was already left out while the files were collected."""

    @cached_property
    def read_as_config(self) -> set[str]:
        """Return the files whose settings some kind of node has, as messages name them."""
        return {file.shown for tree in self.trees.values() for file in tree.files if file.path in tree.used}


def read(
    files: Mapping[Role, list[SiteFile]], config_format: ConfigFormat, skipped: Sequence[SkippedSetting] = ()
) -> SiteFiles:
    """Find the settings in each role's files. Whether they are valid is for the scheduler to say."""
    trees = {role: Tree([file for file in own if not _is_key(file)]) for role, own in files.items()}
    written = {role: list(config_format.read(tree, role)) for role, tree in trees.items()}
    keys = {file.shown: file for own in files.values() for file in own if _is_key(file)}
    return SiteFiles(trees, written, list(keys.values()), skipped)


def adapt(
    given: SiteFiles,
    config_format: ConfigFormat,
    worked_out: Mapping[Role, Values] | None = None,
    without: Collection[str] = (),
) -> Site:
    """Return the site with the format's rules applied to its settings.

    `worked_out` has the values that the scheduler's own parser gave, where it has macros to work out. `without` names
    the components that the pool cannot have.
    """
    values = {role: (worked_out or {}).get(role) or _as_written(own) for role, own in given.written.items()}
    fittings = {role: config_format.fit(role, values, without) for role in values}
    kept: dict[Role, list[Setting]] = {role: [] for role in values}
    copied: dict[Role, dict[str, str]] = {}
    outcomes: dict[Setting, list[tuple[Treatment, Rule | None]]] = defaultdict(list)
    for role, tree in given.trees.items():
        others = Tree([file for file in tree.files if _comes_along(file, given, config_format)])
        # Scripts and plugins may load each other, so all of them come along.
        copied[role] = {path_in_node(file, config_format): file.text for file in others.files}
        copied[role][f"{BOOT_SCRIPTS}/site.sh"] = fittings[role].boot_script
        for setting, rule in _with_rules(given.written[role], fittings[role].rules, config_format):
            if rule is None and (located := _with_files_copied(setting, others, config_format, copied[role])):
                kept[role].append(located)
                outcomes[setting].append(("in_force", None))
                continue
            rule = rule or _NO_FILE
            if rule.rewrite:
                kept[role].append(replace(setting, text=rule.rewrite(setting.text)))
            outcomes[setting].append(("adapted" if rule.rehearsed else "parsed_only", rule))

    treatments: dict[Setting, Treatment] = {}
    overridden = [SkippedSetting(file.path.name, file.shown, "keys stay behind") for file in given.keys]
    not_rehearsed = list(given.skipped)
    for setting, by_role in outcomes.items():
        treatment, rule = min(by_role, key=lambda outcome: _BEST_FIRST.index(outcome[0]))
        if setting.name:
            treatments[setting] = treatment
        if rule:
            remarks = overridden if rule.rehearsed else not_rehearsed
            remarks.append(SkippedSetting(setting.name, setting.where, rule.why))
    for file, treatment, why in _left_behind(given, config_format, copied):
        not_rehearsed.append(SkippedSetting(file.path.name, file.shown, why))
        treatments |= dict.fromkeys(_statements(file, config_format), treatment)
    return Site(
        given.written,
        values,
        kept,
        copied,
        fittings,
        treatments,
        list(dict.fromkeys(overridden)),
        list(dict.fromkeys(not_rehearsed)),
        given.trees,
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


def _comes_along(file: SiteFile, given: SiteFiles, config_format: ConfigFormat) -> bool:
    """Return whether a file is copied to the nodes. A daemon must not find one of the site's config files there."""
    is_for_a_daemon = re.fullmatch(config_format.side_files, file.path.name) or file.path.suffix == ".service"
    return not is_for_a_daemon and b"\0" not in file.content and file.shown not in given.read_as_config


def _left_behind(
    given: SiteFiles, config_format: ConfigFormat, copied: Mapping[Role, dict[str, str]]
) -> Iterator[tuple[SiteFile, Treatment, str]]:
    """Yield each file that could bear on the daemons, and is not in force."""
    values = " ".join(setting.value for settings in given.written.values() for setting in settings)
    for file in {file.shown: file for tree in given.trees.values() for file in tree.files}.values():
        name = file.path.name
        if file.shown in given.read_as_config:
            continue
        if re.fullmatch(config_format.side_files, name):
            yield file, "parsed_only", "this file cannot work in the lab, so it is only parsed"
        elif b"\0" in file.content or file.path.suffix == ".service":
            yield file, "unread", "this file cannot work in the lab"
        elif re.fullmatch(config_format.config_files, name) and f"/{name}" not in values:
            yield file, "unread", "it looks like config, but the lab has not read it"
            for files in copied.values():
                files.pop(path_in_node(file, config_format), None)


def _statements(file: SiteFile, config_format: ConfigFormat) -> list[Setting]:
    """Return a setting for each line of a config file that the lab does not read itself."""
    if b"\0" in file.content or not re.fullmatch(config_format.config_files, file.path.name):
        return []
    return [
        Setting(UNKNOWN_LINE, "", "", where) for where, line in file.lines() if line.partition("#")[0].strip()
    ]


def _is_key(file: SiteFile) -> bool:
    path = str(file.path)
    is_code = _CODE_FILE.search(path) or file.content.startswith(b"#!")
    is_named_so = _KEY_FILE.search(path) or (_ABOUT_SECRETS.search(path) and not is_code)
    return bool(is_named_so) or b"PRIVATE KEY-----" in file.content


def _with_rules(
    settings: Sequence[Setting], rules: Sequence[Rule], config_format: ConfigFormat
) -> list[tuple[Setting, Rule | None]]:
    """Return each setting with its rule, or None if it is in force. One that depends on another shares its rule."""
    own = [_rule_for(setting, rules, config_format) for setting in settings]
    leading = list(dict.fromkeys(rule for rule in own if rule and rule.along))
    return [
        (
            setting,
            rule or next((lead for lead in leading if re.fullmatch(lead.along, setting.name, re.I)), None),
        )
        for setting, rule in zip(settings, own, strict=True)
    ]


def _rule_for(setting: Setting, rules: Sequence[Rule], config_format: ConfigFormat) -> Rule | None:
    if not setting.name:
        return None
    if rule := next((rule for rule in (*_FOR_EVERY_SCHEDULER, *rules) if rule.fits(setting)), None):
        return rule if rule.why else None
    # The name of a transform or a cron job may have the word "token" in it, and that says nothing of its value.
    text = setting.value if re.fullmatch(config_format.free_names, setting.name, re.I) else setting.text
    return _CREDENTIAL if redacted(text) != text else None


def path_in_node(file: SiteFile, config_format: ConfigFormat) -> str:
    """Return where a node has one of the site's files."""
    rooted = file.path.parts[0] in ("/", "etc", "usr", "opt")
    return f"/{str(file.path).lstrip('/')}" if rooted else f"{config_format.folder}/{file.path}"


def _with_files_copied(
    setting: Setting, other_files: Tree, config_format: ConfigFormat, copied: dict[str, str]
) -> Setting | None:
    """Add the files that the setting names to `copied`, and return the setting with their paths in a node.

    Return None if it needs a file that the site lacks.
    """
    text, missing = setting.text, False
    for path in _PATH.findall(setting.value):
        if "*" in path:
            folder, _, pattern = path.rpartition("/")
            inside = [file for file in other_files.files if folder.endswith(f"/{file.path.parent.name}")]
            found = {
                f"{folder}/{file.path.name}": file.text for file in inside if fnmatch(file.path.name, pattern)
            }
            copied |= found
            if not found:
                missing = True
        elif (named := other_files.find(path)) is None:
            if not _IN_EVERY_NODE.match(path) and not path.startswith(("$(LIBEXEC)", "$(BIN)", "$(SBIN)")):
                missing = True
        elif path.startswith("$") or "/../" in path:
            text = text.replace(path, path_in_node(named, config_format))
        else:
            copied[path] = named.text
    needed = re.fullmatch(config_format.needs_file, setting.name, re.I)
    return None if missing and needed else replace(setting, text=text)
