"""Reads a site's HTCondor config files, to find the file and line of each setting."""

import re
from collections.abc import Iterator
from pathlib import Path

from lab.errors import InputError
from lab.schedulers.htcondor import site_rules
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.site_format import UNKNOWN_LINE, ConfigFormat, Setting

_CONFIG_FILES = r"(?i)\d+[-_.].*|.*\.(conf|config|cfg|local)|condor_config.*"
_ASSIGNMENT = re.compile(r"\s*([+\w.]+)\s*(?:@=\s*(\w+)\s*$|=\s*(.*?)\s*$)")
_OLD_ASSIGNMENT = re.compile(r"(?i)\s*(?!(?:include|use)\b)([\w.]+)\s*:\s*(.*?)\s*$")
_USE = re.compile(r"(?i)\s*use\s+(\w+)\s*:\s*(\S.*)")
_INCLUDE = re.compile(r"(?i)\s*@?include\s*([^:=]*?)\s*:\s*(\S.*?)\s*$")
_CONTROL_LINE = re.compile(
    r"(?i)\s*(?:(?:if|elif)\s+\S|(?:else|endif)\s*(?:#|$)|(?:warning|error)\s*:|\[[^=]*$)"
)


def _could_be_config(file: SiteFile) -> bool:
    is_other = re.search(r"(?i)^readme|\.(md|sh|py|pl|ya?ml|j2|sub)$", file.path.name)
    return not is_other and not file.content.startswith(b"#!")


def _is_config(file: SiteFile) -> bool:
    path = file.path
    flat = len(path.parts) == 1 and re.fullmatch(_CONFIG_FILES, path.name)
    is_usual = path.parent.name == "config.d" or path.name in ("condor_config", "condor_config.local")
    return _could_be_config(file) and bool(flat or is_usual)


def _read(tree: Tree, _: Role) -> Iterator[Setting]:
    if slurm := next((file for file in tree.files if str(file.path).lower() == "slurm.conf"), None):
        raise InputError(f"{slurm.shown} is Slurm's config; add --scheduler slurm")
    rank = {"condor_config": 0, "condor_config.local": 2}
    files = sorted(
        filter(_is_config, tree.files), key=lambda file: (rank.get(file.path.name, 1), file.path.name)
    )
    for file in files:  # it grows by the files that a setting leads to
        if file.path in tree.used:
            continue
        tree.used.add(file.path)
        tree.entries.append(file)
        for setting in _settings(tree, (file,)):
            files += _local_files(tree, setting)
            yield setting


def _local_files(tree: Tree, setting: Setting) -> list[SiteFile]:
    """Return the site's files that LOCAL_CONFIG_FILE or LOCAL_CONFIG_DIR names."""
    paths = re.findall(r"[^\s,|]+", setting.value)
    found: list[SiteFile] = []
    if setting.name.upper() == "LOCAL_CONFIG_FILE":
        found = [file for file in map(tree.find, paths) if file]
    elif setting.name.upper() == "LOCAL_CONFIG_DIR":
        folders = {path.rstrip("/").rpartition("/")[2] for path in paths} - {""}
        found = sorted(
            (file for file in tree.files if file.path.parent.name in folders), key=lambda file: file.path
        )
    return list(filter(_could_be_config, found))


def _settings(tree: Tree, within: tuple[SiteFile, ...]) -> Iterator[Setting]:
    """Yield the settings of the last file in `within`, which is the chain of includes that led to it."""
    lines = within[-1].lines()
    for where, line in lines:
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        while line.rstrip().endswith("\\"):
            more = next((text for _, text in lines if not text.lstrip().startswith("#")), "")
            line = line.rstrip()[:-1] + more.lstrip()
        if found := _ASSIGNMENT.match(line):
            body = _block(lines, found[2], where) if found[2] else []
            value = "\n".join(body[:-1]) if found[2] else found[3]
            yield Setting(found[1], value, "\n".join([line.strip(), *body]), where)
        elif found := _USE.match(line):
            # One line may name several templates, and a rule may be about only one of them.
            for template in re.findall(r"\w+\s*(?:\((?:[^()]|\([^()]*\))*\))?", found[2]):
                yield Setting(f"use {found[1].upper()}", template, f"use {found[1]} : {template}", where)
        elif found := _INCLUDE.match(line):
            if "command" in found[1].lower() or found[2].endswith("|"):
                yield Setting("include command", found[2], line, where)
            elif "ifexist" not in found[1].lower() or tree.find(found[2]):
                yield from _settings(tree, (*within, tree.included(found[2], where, within)))
        elif _CONTROL_LINE.match(line):
            yield Setting("", "", line, where)
        elif found := _OLD_ASSIGNMENT.match(line):
            yield Setting(found[1], found[2], line.strip(), where)
        else:
            yield Setting(UNKNOWN_LINE, "", line, where)


def _block(lines: Iterator[tuple[str, str]], tag: str, where: str) -> list[str]:
    body = []
    for _, line in lines:
        body.append(line)
        if line.strip() == f"@{tag}":
            return body
    raise InputError(f"{where}: this block has no closing @{tag}")


CONFIG_FORMAT = ConfigFormat(
    folder="/etc/condor",
    read=_read,
    fit=site_rules.fit,
    needs_file=r"USER_JOB_WRAPPER|\w+_EXECUTABLE|\w+_HOOK_\w+|CLASSAD_USER_\w+|\w+_PLUGINS|MACHINE_RESOURCE_INVENTORY\w+"
    r"|JOB_ROUTER_ENTRIES_(FILE|CMD)|\w+_PRINT_FORMAT_FILE",
    config_files=rf"(?!.*\.(md|sh|py|pl|ya?ml|j2|sub)$)({_CONFIG_FILES.removeprefix('(?i)')})",
    free_names=r"(JOB_TRANSFORM|JOB_ROUTER|SUBMIT_(REQUIREMENT|TEMPLATE)|SYSTEM_PERIODIC|GROUP|\w+_(CRON|HOOK))_.+"
    r"|\w+_LIMIT",
    parser=Path(__file__).with_name("parse.sh"),
)
