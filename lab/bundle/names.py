"""Replaces host names, addresses and users, each by the same stand-in wherever it occurs."""

import ipaddress
import re
from collections.abc import Iterable
from functools import cached_property

from lab.detect.daemons import DaemonTable

_NAME = r"[A-Za-z][\w-]*"
_DOTTED = r"[A-Za-z0-9][\w-]*(?:\.[A-Za-z0-9][\w-]*)*"
_USER = r"[A-Za-z_][\w-]*(?:\.[A-Za-z][\w-]*)*"
# Any country's, unless source files and logs end that way too.
_TOP_LEVEL = (
    r"(?:com|org|net|edu|gov|mil|int|info|cloud|local|localdomain|lan|internal|corp|cluster|example|private|site|"
    r"test|home|hpc|(?!so|py|sh|cc|md|gz|xz|rs|rb|hh|db|ad|id|el|in\b)[a-z]{2})"
)

# Where a text shows that a word is a host or a user. Once known, the word is replaced everywhere.
_CLUES = [
    re.compile(pattern)
    for pattern in [
        rf"(?<![\w.-])(?P<host>(?:[A-Za-z0-9][A-Za-z0-9-]*\.)+{_TOP_LEVEL})(?![\w(-]|\.\w)",
        rf"(?<![\w.-])(?:slot[\d_]*|(?P<user>{_USER}))@(?!entry\b|plt\b|GLIBC|CXXABI)(?P<host>{_DOTTED})",
        rf"\balias=(?P<host>{_DOTTED})",
        rf"\d\d:\d\d:\d\d\S* (?P<host>{_DOTTED}) (?:kernel|[\w./()@-]+\[\d+\]):",
        rf'(?:" on|[Mm]achine(?: is)?|[Mm]achine ==?) "(?P<host>{_DOTTED})"|Problem (?P<mailer>{_DOTTED}):',
        rf"(?i)(?:_HOST|_DOMAIN|Host(?:name)?|ControlMachine"
        r"|Node(?:Name|List|Addr|s)?|ClusterName)"
        rf"\s*=\s*\"?(?P<host>{_DOTTED})",
        rf"(?:\b[Nn]odes?|on cluster|[Hh]ostname:?|from host|Started JobId=\d+ in \S+ on) "
        rf"(?P<numbered>{_NAME}(?:\d|(?=\[)))",
        rf"on cluster (?P<host>{_NAME})",
        rf"/(?:home\d?|users?|u|scratch)/(?:[a-z]/)?(?P<user>{_USER})",
        rf"(?i)\b(?:\w*Owner|\w*User(?:Id|Name)?|AcctGroup\w*|Account|LOGNAME)\s*[=:]\s*\"?(?P<user>{_USER})",
        rf"(?:as user|for user|by user|for owner|\bOwner|of user|> for|negotiating for|RRL for) (?P<user>{_USER})",
        rf"(?:setting user to|owner is|getpwnam\(|user_?name = 0x\w+|account) ?[\"']?(?P<user>{_USER})(?=[\"']| when)",
        rf"'(?P<user>{_USER})'@'(?P<host>{_DOTTED})'|sudo\S*: +(?P<admin>{_USER}) : ",
        rf"(?:\bhost:|(?:node|host)\w* = 0x\w+ \")(?P<host>{_NAME})|Node(?:List|s)=\S*,(?P<listed>{_NAME})",
        r"(?:^From: \"?|\d{4},? (?:at [\d: APM]+,? )?)(?P<person>[A-Z]\w+(?: [A-Z]\w+)+)(?=\"? <)",
        rf"CN=(?:(?P<person>[A-Z]\w+(?: [A-Z]\w+)+)|(?P<user>{_USER})(?=[/,]|$))",
        rf"offline machine \S+ by (?P<user>{_USER})",
    ]
]
# Words that those clues turn up, and that are nobody's or are needed to read a log. So are the daemons' names.
_NOBODYS = re.compile(
    r"(?i)root|condor\w*|slurm(?:_\w+)?|munge\w*|nobody|localhost|undefined|true|false|null|none|all|n/a|self|family|child|"
    r"parent|unmapped|unauthenticated|matchsession|\w+-side|anonymous|DedicatedScheduler|system|user|owner|the|is|"
    r"log|job|default|idle|"
    r"state|name|0x\w+|\d+|.|removed|\w+\.service"
)
_IPV4 = r"(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?!\w|\.\d)"
# Within an HTCondor address, an IPv6 address has dashes for colons.
_IPV6 = r"(?<![\w:])(?:[0-9a-fA-F]{0,4}:){2,7}[0-9a-fA-F]{1,4}(?![\w:])"
_IPV6 += r"|(?<=\[)[0-9a-fA-F]{0,4}(?:-[0-9a-fA-F]{0,4}){2,7}(?=\])"
_MAC = r"(?<![\w:])(?:[0-9a-fA-F]{2}:){5}[0-9a-fA-F]{2}(?![\w:])"
_ADDRESS = re.compile(f"(?P<mac>{_MAC})|{_IPV4}|{_IPV6}")


class Names:
    """Keeps the stand-in for each private name. First `learn` from every line, then `replace` in every line."""

    def __init__(self, daemons: DaemonTable, keep: Iterable[str] = (), hide: Iterable[str] = ()) -> None:
        daemon_names = [
            name for daemon in daemons for name in (daemon.name, daemon.program, daemon.process_name)
        ]
        self._keep = {name.lower() for name in (*keep, *daemon_names)}
        self._stand_ins = {name.lower(): f"name-{number}" for number, name in enumerate(hide, start=1)}
        self._counts = {"host": 0, "user": 0}
        self._addresses: dict[str, str] = {}

    def learn(self, line: str) -> None:
        """Give a stand-in to each word that this line shows to be a host or a user."""
        for clue in _CLUES:
            for found in clue.finditer(line):
                for kind, name in found.groupdict().items():
                    if name and not re.fullmatch(r"[\d.]+", name):
                        self._add("user" if kind in ("user", "admin", "person") else "host", name.lower())

    def _add(self, kind: str, name: str) -> None:
        if name in self._stand_ins or name in self._keep or _NOBODYS.fullmatch(name):
            return
        first, dot, rest = name.partition(".")
        if not dot:
            self._counts[kind] += 1
            self._stand_ins[name] = f"{kind}-{self._counts[kind]}"
            return
        # A host is also known by its first label, and a user stands behind the name of a group.
        self._add(kind, first)
        if "." in rest or kind == "user":
            self._add(kind, rest)
        if first not in self._stand_ins:
            self._counts[kind] += 1
        own = self._stand_ins.get(first, f"{kind}-{self._counts[kind]}")
        self._stand_ins[name] = f"{own}.{self._stand_ins.get(rest, rest) if kind == 'user' else 'example'}"

    @cached_property
    def _known(self) -> re.Pattern[str]:
        longest_first = sorted(self._stand_ins, key=len, reverse=True)
        # A number may follow: the clue "compute[00-03]" also stands for compute02.
        return re.compile(
            rf"(?<![A-Za-z0-9])({'|'.join(map(re.escape, longest_first)) or '(?!)'})(\d*)(?![A-Za-z0-9])",
            re.I,
        )

    def replace(self, line: str) -> str:
        """Return the line with stand-ins for its addresses and for every name that was learnt."""
        line = _ADDRESS.sub(self._address, line)
        return self._known.sub(
            lambda found: self._stand_ins[found[1].lower()] + (found[2] and f"-{found[2]}"), line
        )

    def _address(self, found: re.Match[str]) -> str:
        text = found[0].replace("-", ":").lower()
        number = len(self._addresses) + 1
        if found["mac"]:
            return self._addresses.setdefault(text, f"02:00:00:00:{number >> 8 & 255:02x}:{number & 255:02x}")
        try:
            address = ipaddress.ip_address(text)
        except ValueError:
            return found[0]  # a time of day, or a version
        if address.is_loopback or address.is_unspecified:
            return found[0]
        # Both ranges are reserved for tests and examples.
        first = ipaddress.ip_address("198.18.0.0" if address.version == 4 else "2001:db8::")
        return self._addresses.setdefault(str(address), str(first + number))
