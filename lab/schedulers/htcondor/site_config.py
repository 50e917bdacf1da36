"""Reads a site's HTCondor config files, to find the file and line of each setting."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from lab.errors import InputError
from lab.schedulers.htcondor import site_rules
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.site_format import INCLUDED_COMMAND, UNKNOWN_LINE, ConfigFormat, Setting, Traced

_FOLDER = "/etc/condor"
_CONFIG_FILES = (
    r"(?i)(?!.*\.(md|sh|py|pl|ya?ml|j2|sub)$)(\d+[-_.].*|.*\.(conf|config|cfg|local)|condor_config.*)"
)
# A repository has these beside its config files.
_NEVER_DEPLOYED = re.compile(r"(?i)readme.*|.*\.(md|j2)")
_ASSIGNMENT = re.compile(r"\s*([+\w.]+)\s*(?:@=\s*(\w+)\s*$|=\s*(.*?)\s*$)")
_OLD_ASSIGNMENT = re.compile(r"(?i)\s*(?!(?:include|use)\b)([\w.]+)\s*:\s*(.*?)\s*$")
_USE = re.compile(r"(?i)\s*use\s+(\w+)\s*:\s*(\S.*)")
_INCLUDE = re.compile(r"(?i)\s*@?include\s*([^:=]*?)\s*:\s*(\S.*?)\s*$")
_CONTROL_LINE = re.compile(
    r"(?i)\s*(?:(?:if|elif)\s+\S|(?:else|endif)\s*(?:#|$)|(?:warning|error)\s*:|\[[^=]*$)"
)


def _lay_out(files: Sequence[SiteFile], _: Role) -> dict[str, SiteFile]:
    """Return the files of /etc/condor. A loose file is meant for config.d, unless a condor_config is beside it."""
    if slurm := next((file for file in files if str(file.path).lower() == "slurm.conf"), None):
        raise InputError(f"{slurm.shown} is Slurm's config; add --scheduler slurm")
    paths = {file: re.sub("^/?etc/condor/", "", str(file.path)) for file in files}
    with_a_root = {file.role for file, path in paths.items() if path == "condor_config"}
    placed = {}
    for file, path in paths.items():
        if _NEVER_DEPLOYED.fullmatch(file.path.name):
            continue
        if re.fullmatch(r"condor_config(\.local)?|config\.d/[^/]+", path):
            placed[path] = file
        elif re.fullmatch(_CONFIG_FILES, path) and "/" not in path and file.role not in with_a_root:
            placed.setdefault(f"config.d/{path}", file)
    rank = {"condor_config": 0, "condor_config.local": 2}
    in_order = sorted(placed, key=lambda path: (rank.get(path, 1), path))
    return {f"{_FOLDER}/{path}": placed[path] for path in in_order if not placed[path].is_script}


def _looks_like_config(file: SiteFile) -> bool:
    """Go by a file's name, or else by whether it holds nothing but settings."""
    if _NEVER_DEPLOYED.fullmatch(file.path.name) or file.is_script or not file.is_text:
        return False
    if re.fullmatch(_CONFIG_FILES, file.path.name) or file.path.parent.name == "config.d":
        return True
    try:
        names = [setting.name for setting in _settings(Tree([file], {}, [file]), (file,))]
    except InputError:
        return False
    return any(name.isupper() for name in names) and UNKNOWN_LINE not in names


def _with_markers(file: SiteFile) -> str:
    """Return the text with `warning` statements, whose macros the parser works out, and only in a branch it takes."""
    lines = ["warning : batchlab file"]
    for number, line in enumerate(file.text.split("\n") if file.is_text else (), start=1):
        if not (found := _INCLUDE.match(line)):
            lines.append(line)
        elif not _is_a_command(found):
            kind = "optional" if "ifexist" in found[1].lower() else "include"
            lines += [f"warning : batchlab {kind} {number} {found[2]}", f"include ifexist : {found[2]}"]
    lines += [
        "",
        "warning : batchlab folders $(LOCAL_CONFIG_DIR)",
        "warning : batchlab files $(LOCAL_CONFIG_FILE)",
    ]
    return "\n".join([*lines, "REQUIRE_LOCAL_CONFIG_FILE = false", ""])


def _read_trace(output: str) -> Iterator[Traced]:
    for source, kind, rest in re.findall(r'(?m)Warning "(.*)", Line \d+: batchlab (\w+) ?(.*)$', output):
        if kind == "file":
            yield Traced("file", source)
        elif kind in ("include", "optional"):
            line, _, path = rest.partition(" ")
            yield Traced("include" if kind == "include" else "include if there", path, source, int(line))
        else:
            # With a bar at its end, the whole value is one command.
            paths = [rest] if rest.endswith("|") else re.findall(r"[^\s,]+", rest)
            yield from (
                Traced("names file" if kind == "files" else "names folder", path, source) for path in paths
            )


def _is_a_command(include: re.Match[str]) -> bool:
    return "command" in include[1].lower() or include[2].endswith("|")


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
            if _is_a_command(found):
                yield Setting(INCLUDED_COMMAND, found[2], line, where)
            elif file := tree.included(where, within):
                yield from _settings(tree, (*within, file))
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


def _roles_of_host(_: str, texts: Sequence[str]) -> list[Role]:
    """Go by the daemons that a host's files list. Where a condition chooses among those, they tell nothing."""
    words: dict[Role, str] = {
        "manager": "NEGOTIATOR|CentralManager|central_manager|Personal",
        "submit": "SCHEDD|Submit|Personal",
        "worker": "STARTD|Execute|Personal",
    }
    lists = r"(?im)^\s*(?:DAEMON_LIST\s*=|use\s+ROLE\s*:)(.*)"
    if any(re.search(lists, text) and re.search(r"(?im)^\s*if\b", text) for text in texts):
        return []
    listed = " ".join(each for text in texts for each in re.findall(lists, text))
    return [role for role, word in words.items() if re.search(rf"(?i)(\b|_)({word})\b", listed)]


_HOOKS = (
    "PREPARE_JOB|PREPARE_JOB_BEFORE_TRANSFER|UPDATE_JOB_INFO|JOB_EXIT|FETCH_WORK|REPLY_FETCH|EVICT_CLAIM|"
)
_HOOKS += "TRANSLATE_JOB|JOB_FINALIZE|JOB_CLEANUP"

CONFIG_FORMAT = ConfigFormat(
    folder=_FOLDER,
    main_file=r"condor_config(\.local)?|config\.d/[^/]+",
    lay_out=_lay_out,
    with_markers=_with_markers,
    read_trace=_read_trace,
    settings_in=_settings,
    fit=site_rules.fit,
    needs_file=rf"USER_JOB_WRAPPER|((STARTD|SCHEDD)_CRON|BENCHMARKS)_\w+_EXECUTABLE|\w+_HOOK_({_HOOKS})"
    r"|CLASSAD_USER_(LIBS|PYTHON_LIB|MAPFILE_\w+)|MACHINE_RESOURCE_INVENTORY_\w+|JOB_ROUTER_ENTRIES_(FILE|CMD)"
    r"|(Q|STATUS|HISTORY)_DEFAULT_\w*PRINT_FORMAT_FILE",
    names_a_key="SEC_PASSWORD_FILE, SEC_TOKEN_POOL_SIGNING_KEY_FILE, AUTH_SSL_SERVER_KEYFILE, AUTH_SSL_CLIENT_KEYFILE, "
    "AUTH_SSL_SERVER_CERTFILE, AUTH_SSL_CLIENT_CERTFILE, LOCAL_CREDMON_PRIVATE_KEY",
    looks_like_config=_looks_like_config,
    submit_tools=dict.fromkeys(
        ("condor_submit", "condor_submit_dag"),
        'for line in "${options[@]}"; do set -- -append "$line" "$@"; done\nexec "$tool" "$@"',
    ),
    words_of=lambda setting: re.findall(r"^\w{6,}$", setting.key),
    value_in_a_node="condor_config_val {name}",
    parser=Path(__file__).with_name("parse.sh"),
    roles_of_host=_roles_of_host,
)
