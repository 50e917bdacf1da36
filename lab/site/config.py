"""From a site's files to config that names nothing of production."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from typing import Self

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
    """Never with the site's value, which may be a secret."""

    subject: str
    where: str
    why: str


@dataclass(frozen=True)
class Site:
    """Each mapping is by the first role of a kind of node."""

    written: Mapping[Role, Sequence[Setting]] = field(default_factory=dict)
    kept: Mapping[Role, Sequence[Setting]] = field(default_factory=dict)
    files: Mapping[Role, Mapping[str, str]] = field(default_factory=dict)
    overridden: Sequence[SkippedSetting] = ()
    not_rehearsed: Sequence[SkippedSetting] = ()

    def under(self, layout: PoolSpec) -> PoolSpec:
        """The layout, with the site's config in force wherever the layout does not say otherwise."""
        config = {target: text for target, text in layout.config.items() if target != "all" or not self.kept}
        files = dict(layout.files)
        for role, settings in self.kept.items():
            texts = [*(each.text for each in settings), layout.config.get("all", ""), config.get(role, "")]
            config[role] = "\n".join(filter(None, texts)) + "\n"
            files[role] = {**self.files[role], **files.get("all", {}), **files.get(role, {})}
        return layout.model_copy(update={"config": config, "files": files})

    @property
    def names(self) -> set[str]:
        return {each.name.lower() for settings in self.written.values() for each in settings}

    def meets(self, precondition: Precondition) -> bool:
        values = (
            value for settings in self.written.values() for value in _values(precondition.setting, settings)
        )
        return any(value and precondition.matches.search(value) for value in values)

    def named_in(self, complaints: Iterable[str]) -> Setting | None:
        """The setting that a daemon's complaints are about, going by the first that names one."""
        settings = [each for settings in self.kept.values() for each in reversed(settings) if each.name]
        for complaint in complaints:
            for setting in settings:
                plugins = re.findall(r"^\w+/(\w{4,})$", setting.value)
                if any(re.search(rf"\b{re.escape(word)}\b", complaint) for word in (setting.name, *plugins)):
                    return setting
        return None

    def without(self, setting: Setting) -> Self:
        kept = {role: [each for each in self.kept[role] if each != setting] for role in self.kept}
        return replace(self, kept=kept)


def adapt(
    files: Mapping[Role, list[SiteFile]], config_format: ConfigFormat, untried: Sequence[SkippedSetting] = ()
) -> Site:
    written, kept, brought = {}, {}, {}
    overridden: list[SkippedSetting] = []
    not_rehearsed = list(untried)
    for role, own in files.items():
        overridden += [
            SkippedSetting(each.path.name, each.shown, "keys stay behind") for each in own if _is_key(each)
        ]
        tree = Tree([each for each in own if not _is_key(each)])
        written[role] = list(config_format.read(tree))
        spare = [each for each in tree.files if each.path not in tree.used]
        unfit = [
            each
            for each in spare
            if re.search(config_format.untried_files, each.path.name) or b"\0" in each.content
        ]
        not_rehearsed += [
            SkippedSetting(each.path.name, each.shown, "this file cannot work in the lab") for each in unfit
        ]
        spares = Tree([each for each in spare if each not in unfit])
        # Scripts and plugins may load each other, so all of them come along.
        brought[role] = {_place(each, config_format): each.text for each in spares.files}
        kept[role] = settings = list[Setting]()
        for setting in written[role]:
            rule = _rule_for(setting, config_format)
            if rule is None and (located := _with_its_files(setting, spares, config_format, brought[role])):
                settings.append(located)
                continue
            rule = rule or _NO_FILE
            if rule.rewrite:
                settings.append(replace(setting, text=rule.rewrite(setting.text)))
            (overridden if rule.rehearsed else not_rehearsed).append(
                SkippedSetting(setting.name, setting.where, rule.why)
            )
    return Site(written, kept, brought, list(dict.fromkeys(overridden)), list(dict.fromkeys(not_rehearsed)))


def _values(name: str, settings: Sequence[Setting]) -> list[str]:
    if added := [each.value for each in settings if each.adds and each.name.lower() == name.lower()]:
        return added
    values = {each.name.rpartition(".")[2].lower(): each.value for each in settings}
    value = values.get(name.lower(), "")
    for _ in range(5):
        value = re.sub(r"\$\((\w+)\)", lambda found: values.get(found[1].lower(), found[0]), value[:1000])
    return [value]


def _is_key(file: SiteFile) -> bool:
    named = _KEY_FILE.search(str(file.path)) and file.path.suffix not in (".conf", ".config")
    return bool(named) or b"PRIVATE KEY-----" in file.content


def _rule_for(setting: Setting, config_format: ConfigFormat) -> Rule | None:
    if not setting.name:
        return None
    rule = next((rule for rule in config_format.rules if rule.fits(setting)), None)
    return rule or (_CREDENTIAL if redacted(setting.text) != setting.text else None)


def _place(file: SiteFile, config_format: ConfigFormat) -> str:
    rooted = file.path.parts[0] in ("/", "etc", "usr", "opt")
    return f"/{str(file.path).lstrip('/')}" if rooted else f"{config_format.folder}/{file.path}"


def _with_its_files(
    setting: Setting, spares: Tree, config_format: ConfigFormat, brought: dict[str, str]
) -> Setting | None:
    """Puts the files that the setting names where it expects them. None if it needs one that the site lacks."""
    text, missing = setting.text, False
    for path in _PATH.findall(setting.value):
        if "*" in path:
            folder, _, pattern = path.rpartition("/")
            inside = [each for each in spares.files if folder.endswith(f"/{each.path.parent.name}")]
            found = {
                f"{folder}/{each.path.name}": each.text for each in inside if fnmatch(each.path.name, pattern)
            }
            brought |= found
            missing |= not found
        elif (file := spares.find(path)) is None:
            missing |= not _IN_EVERY_NODE.match(path) and not path.startswith(
                ("$(LIBEXEC)", "$(BIN)", "$(SBIN)")
            )
        elif path.startswith("$") or "/../" in path:
            text = text.replace(path, _place(file, config_format))
        else:
            brought[path] = file.text
    needed = re.fullmatch(config_format.needs_file, setting.name, re.I)
    return None if missing and needed else replace(setting, text=text)
