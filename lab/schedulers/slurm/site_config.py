"""Reads a site's slurm.conf and slurmdbd.conf, and names the plugins that its files need."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from lab.schedulers.component import Layer
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.site_format import UNKNOWN_LINE, ConfigFormat, Setting, Traced
from lab.schedulers.slurm import config, site_rules
from lab.schedulers.slurm.paths import FOLDER, LAYERS

_INCLUDE = re.compile(r"(?i)\s*include\s+\S")
_TRACE = re.compile(
    r'in file (?P<path>\S+) line \d+: "batchlab (?:file|include (?P<line>\d+))"'
    r'|(?:cannot stat file |unable to status file "?)(?P<missing>[^\s"]+)"?: '
)

# These settings take a plugin's name without its kind too.
_KINDS = {
    "mpidefault": "mpi",
    "jobsubmitplugins": "job_submit",
    "clifilterplugins": "cli_filter",
    "nodefeaturesplugins": "node_features",
    "taskplugin": "task",
    "authalttypes": "auth",
}


def _plugins(key: str, value: str) -> Iterator[str]:
    """Yield the plugins that a setting names. Later releases have none, and need none, for doing nothing."""
    if key.lower().startswith("pmix"):  # it is the plugin that reads mpi.conf
        yield "mpi/pmix"
    kind = _KINDS.get(key.lower())
    # What these two chose is built in now.
    if not kind and not re.fullmatch(r"(?i)(?!RoutePlugin|LaunchType)\w+(Types?|Plugins?)", key):
        return
    for name in value.strip('"').split(","):
        plugin = name if "/" in name or not kind else f"{kind}/{name}"
        if re.fullmatch(r"\w+/(?!none$|default$)\w+", plugin):
            yield plugin.replace("cred/slurm", "auth/slurm")  # one file has both
        if plugin.endswith("/cgroup"):
            yield "cgroup/v2?"  # it is loaded unasked on today's kernels, and a build leaves it out without a word


def _lay_out(files: Sequence[SiteFile], role: Role) -> dict[str, SiteFile]:
    name = "slurmdbd.conf" if role == "database" else "slurm.conf"
    found = (file for file in files if re.fullmatch(rf"(/?etc/slurm(-llnl)?/|/.*/)?{name}", str(file.path)))
    return {f"{FOLDER}/{name}": file for file in found}


def _with_markers(file: SiteFile) -> str:
    """Return the text with lines that are no settings. The parser names each with its file, and reads on."""
    lines = ["batchlab file"]
    for number, line in enumerate(file.text.split("\n") if file.is_text else (), start=1):
        if _INCLUDE.match(line):
            lines += [f"batchlab include {number}", line]
        elif re.search(r"(?i)^[^#]*\bClusterName\s*=", line):  # the path of an include may have it as %c
            lines.append(line)
    return "\n".join([*lines, ""])


def _read_trace(output: str) -> Iterator[Traced]:
    include = None
    for found in _TRACE.finditer(output):
        path = found["missing"] or found["path"]
        if include and not found["line"]:
            yield Traced("include", path, include["path"], int(include["line"]))
        if not found["line"] and not found["missing"]:
            yield Traced("file", path)
        include = found if found["line"] else None


def _settings(tree: Tree, within: tuple[SiteFile, ...]) -> Iterator[Setting]:
    """Yield the settings of the last file in `within`, which is the chain of includes that led to it."""
    places, texts = zip(*within[-1].lines(), strict=True)
    for line in config.parse(texts):
        where = places[line.number - 1]
        if file := tree.included(where, within):
            yield from _settings(tree, (*within, file))
        elif line.rest:
            yield Setting(UNKNOWN_LINE, "", line.code, where)
        else:
            for statement in line.statements:
                value = statement.text.partition("=")[2].lstrip()
                adds = statement.is_record or statement.key == "slurmctldhost"
                yield Setting(statement.pairs[0].key, value, config.joined([statement.text]), where, adds)


_LUA_FILES = {"jobsubmitplugins": "job_submit.lua", "clifilterplugins": "cli_filter.lua"}
_SIDE_FILES = r"(cgroup|gres|plugstack|topology|acct_gather|job_container|oci|mpi)\.conf|topology\.yaml"
_CONFIG_FILES = rf"{_SIDE_FILES}|(slurm|slurmdbd|burst_buffer|helpers|knl\w*|nonstop|ext_sensors)\.conf"
_CONFIG_FILES += r"|(namespace|resources)\.yaml"


def _parameters_in(setting: Setting) -> list[str]:
    is_a_list = setting.key.endswith(("parameters", "params"))
    return re.findall(r"(?:^|,)\s*(\w{6,})", setting.value.lower()) if is_a_list else []


def _roles_of_host(name: str, texts: Sequence[str]) -> list[Role]:
    keys: dict[Role, str] = {
        "manager": "SlurmctldHost|ControlMachine",
        "database": "DbdHost|AccountingStorageHost",
        "worker": "NodeName",
    }

    def names_it(key: str) -> bool:
        lists = (each for text in texts for each in re.findall(rf'(?im)^ *(?:{key}) *= *"?([^\s"(#]+)', text))
        return any(
            host.partition(".")[0] == name.partition(".")[0] for each in lists for host in config.expand(each)
        )

    return [role for role, key in keys.items() if names_it(key)]


CONFIG_FORMAT = ConfigFormat(
    folder=FOLDER,
    main_file=r"slurm(dbd)?\.conf",
    lay_out=_lay_out,
    with_markers=_with_markers,
    read_trace=_read_trace,
    settings_in=_settings,
    fit=site_rules.fit,
    needs_file=r"(Task|Srun|Resv)?(Prolog|Epilog)(Slurmctld)?|(HealthCheck|UnkillableStep)Program"
    r"|SlurmctldPrimary(On|Off)Prog",
    names_a_key="AuthAltParameters, JobCredentialPrivateKey",
    looks_like_config=lambda file: bool(re.fullmatch(_CONFIG_FILES, file.path.name)),
    submit_tools=dict.fromkeys(
        ("sbatch", "srun", "salloc"),
        '[ -z "$SLURM_JOB_ID" ] || options=()\nexec "$tool" "${options[@]}" "$@"',
    ),
    words_of=_parameters_in,
    parser=Path(__file__).with_name("parse.sh"),
    value_in_a_node=f"sed -n 's/^{{name}}=//Ip' {FOLDER}/slurm.conf | tail -n 1",
    roles_of_host=_roles_of_host,
    file_of=lambda setting: _LUA_FILES.get(setting.key) if re.search(r"\blua\b", setting.value) else None,
    read_unasked=rf"(?!slurm\.conf)({_CONFIG_FILES})|(job_submit|cli_filter)\.lua",
    side_files=_SIDE_FILES,
    files_for_cgroups=r"(cgroup|job_container)\.conf",
    plugins=_plugins,
    more_plugins=[Layer(LAYERS / "plugins.yml", "the plugins that are packaged apart")],
)
