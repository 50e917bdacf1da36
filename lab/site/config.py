"""Turns a site's files into config that names nothing of production."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from typing import Self

from lab import patterns
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Precondition
from lab.redact import redacted
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.upgrading import ConfigFormat, Rule, Setting

_KEY_FILE = re.compile(r"(?i)(passwords|tokens)\.d/|\.(key|pem|crt|keytab|jwk|token)$|password|secret|id_rsa")
_PATH = re.compile(r"(?:\$\(\w+\)|(?<![\w/:)]))(?:/[\w.+*-]+)+")
_IN_EVERY_NODE = re.compile(r"(/usr)?/bin/(true|false|sleep|echo|sh|bash|env|cat|logger|hostname|date)$")
_CREDENTIAL = Rule("", "it holds a credential")
_NO_FILE = Rule("", "the file that it names is not among the site's, or is not text", rehearsed=False)


@dataclass(frozen=True)
class SkippedSetting:
    """The lab did not take this setting, file or task as it is. Its value is left out, since it may be a secret."""

    subject: str
    where: str
    why: str


@dataclass(frozen=True)
class Site:
    """A site holds the settings that its admin wrote, those that the lab kept, and the files that come along.

    Each mapping is keyed by the first role of a kind of node.
    """

    written: Mapping[Role, Sequence[Setting]] = field(default_factory=dict)
    kept: Mapping[Role, Sequence[Setting]] = field(default_factory=dict)
    files: Mapping[Role, Mapping[str, str]] = field(default_factory=dict)
    overridden: Sequence[SkippedSetting] = ()
    not_rehearsed: Sequence[SkippedSetting] = ()
    components: Sequence[str] = ()
    """The pool needs these, for daemons that the site runs."""
    trees: Sequence[Tree] = field(default=(), compare=False, repr=False)
    """Each kind of node's files as the site wrote them, but for its keys."""

    def under(self, pool: PoolSpec) -> PoolSpec:
        """Return the pool with the site's config in force wherever the pool's own does not say otherwise."""
        config = {target: text for target, text in pool.config.items() if target != "all" or not self.kept}
        files = dict(pool.files)
        for role, settings in self.kept.items():
            texts = [
                *(setting.text for setting in settings),
                pool.config.get("all", ""),
                config.get(role, ""),
            ]
            config[role] = "\n".join(filter(None, texts)) + "\n"
            files[role] = {**self.files[role], **files.get("all", {}), **files.get(role, {})}
        return pool.model_copy(update={"config": config, "files": files})

    @property
    def names(self) -> set[str]:
        """Return the lower-case names of all the settings that the site wrote."""
        return {setting.name.lower() for settings in self.written.values() for setting in settings}

    def meets(self, precondition: Precondition) -> bool:
        """Return whether the config that the site wrote meets the precondition, for any kind of node."""
        values = (
            value for settings in self.written.values() for value in _values(precondition.setting, settings)
        )
        return patterns.search_any(precondition.matches, filter(None, values))

    def named_in(self, complaints: Iterable[str]) -> Setting | None:
        """Return the setting that a daemon's complaints are about, going by the first that names one."""
        settings = [setting for kept in self.kept.values() for setting in reversed(kept) if setting.name]
        for complaint in complaints:
            for setting in settings:
                plugins = re.findall(r"^\w+/(\w{4,})$", setting.value)
                if any(re.search(rf"\b{re.escape(word)}\b", complaint) for word in (setting.name, *plugins)):
                    return setting
        return None

    def without(self, setting: Setting) -> Self:
        """Return the site with this setting no longer in force."""
        kept = {role: [other for other in self.kept[role] if other != setting] for role in self.kept}
        return replace(self, kept=kept)


def adapt(
    files: Mapping[Role, list[SiteFile]], config_format: ConfigFormat, skipped: Sequence[SkippedSetting] = ()
) -> Site:
    """Return the site that each role's files describe, with the format's rules applied to its settings.

    `skipped` is what was already left out while the files were collected.
    """
    written, kept, copied, components, trees = {}, {}, {}, set(), []
    overridden: list[SkippedSetting] = []
    not_rehearsed = list(skipped)
    for role, role_files in files.items():
        overridden += [
            SkippedSetting(file.path.name, file.shown, "keys stay behind")
            for file in role_files
            if _is_key(file)
        ]
        tree = Tree([file for file in role_files if not _is_key(file)])
        written[role] = list(config_format.read(tree))
        trees.append(tree)
        unread = [file for file in tree.files if file.path not in tree.used]
        unusable = [
            file
            for file in unread
            if re.search(config_format.untried_files, file.path.name) or b"\0" in file.content
        ]
        not_rehearsed += [
            SkippedSetting(file.path.name, file.shown, _why_unusable(file, config_format))
            for file in unusable
        ]
        other_files = Tree([file for file in unread if file not in unusable])
        # Scripts and plugins may load file other, so all of them come along.
        copied[role] = {path_in_node(file, config_format): file.text for file in other_files.files}
        kept[role] = settings = list[Setting]()
        for setting, rule in _with_rules(written[role], config_format):
            if rule is None and (
                located := _with_files_copied(setting, other_files, config_format, copied[role])
            ):
                settings.append(located)
                continue
            rule = rule or _NO_FILE
            components.add(rule.component)
            if rule.rewrite:
                settings.append(replace(setting, text=rule.rewrite(setting.text)))
            (overridden if rule.rehearsed else not_rehearsed).append(
                SkippedSetting(setting.name, setting.where, rule.why)
            )
    return Site(
        written,
        kept,
        copied,
        list(dict.fromkeys(overridden)),
        list(dict.fromkeys(not_rehearsed)),
        sorted(components - {""}),
        trees,
    )


def _why_unusable(file: SiteFile, config_format: ConfigFormat) -> str:
    is_parsed = re.fullmatch(config_format.side_files, file.path.name)
    return f"this file cannot work in the lab{', so it is only parsed' if is_parsed else ''}"


def _values(name: str, settings: Sequence[Setting]) -> list[str]:
    if added := [
        setting.value for setting in settings if setting.adds and setting.name.lower() == name.lower()
    ]:
        return added
    values = {setting.name.rpartition(".")[2].lower(): setting.value for setting in settings}
    value = values.get(name.lower(), "")
    for _ in range(5):
        value = re.sub(r"\$\((\w+)\)", lambda found: values.get(found[1].lower(), found[0]), value[:1000])
    return [value]


def _is_key(file: SiteFile) -> bool:
    named = _KEY_FILE.search(str(file.path)) and file.path.suffix not in (".conf", ".config")
    return bool(named) or b"PRIVATE KEY-----" in file.content


def _with_rules(
    settings: Sequence[Setting], config_format: ConfigFormat
) -> list[tuple[Setting, Rule | None]]:
    """Return each setting with its rule. One that depends on a setting which is set aside shares that one's."""
    rules = [_rule_for(setting, config_format) for setting in settings]
    leading = list(dict.fromkeys(rule for rule in rules if rule and rule.along))
    return [
        (
            setting,
            rule or next((lead for lead in leading if re.fullmatch(lead.along, setting.name, re.I)), None),
        )
        for setting, rule in zip(settings, rules, strict=True)
    ]


def _rule_for(setting: Setting, config_format: ConfigFormat) -> Rule | None:
    if not setting.name:
        return None
    rule = next((rule for rule in config_format.rules if rule.fits(setting)), None)
    return rule or (_CREDENTIAL if redacted(setting.text) != setting.text else None)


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
