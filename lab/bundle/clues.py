"""Finds the places in which a text shows that a word is a host or a user."""

import re
from collections.abc import Iterator
from importlib import resources
from typing import Literal, NamedTuple

ORDINARY = frozenset((resources.files(__package__) / "ordinary-words.txt").read_text("ascii").split())
"""The words that the schedulers' messages use most, and the commonest names of hosts.

A host or a user that is named like one of them is replaced only where a clue shows it, or "Access denied" would lose a
word to access.example.org.
"""

_NAME = r"[A-Za-z][\w-]*"
_DOTTED = r"[A-Za-z0-9][\w-]*(?:\.[A-Za-z0-9][\w-]*)*"
_USER = r"[A-Za-z_][\w-]*(?:\.[A-Za-z][\w-]*)*"
_HOSTS = r"(?:[\w.,-]|\[[\d,-]+\])+"
_USERS = r"[-+]?[\w.-]+(?:, ?[-+]?[\w.-]+(?![\w.-]*[=@]))*"
# Any country's, unless source files and logs end that way too.
_TOP_LEVEL = (
    r"(?:com|org|net|edu|gov|mil|int|info|cloud|local|localdomain|lan|internal|corp|cluster|example|private|site|"
    r"test|home|hpc|(?!so|py|sh|cc|md|gz|xz|rs|rb|hh|db|ad|id|el|in\b)[a-z]{2})"
)
_FILE = r"[\w-]+\.(?:pl|pm|am|ac|go|do|mk|js|cu)(?![\w.])"

# Each group's name says what stands there. `hosts` and `users` are lists. What stands where a name only `may`
# is none if it is an ordinary word.
_CLUES = [
    re.compile(pattern)
    for pattern in [
        rf"(?:(?<![\w.-])|(?<=[*\s=,]\.))(?!{_FILE})"
        rf"(?P<host>(?:[A-Za-z0-9][A-Za-z0-9-]*\.)+{_TOP_LEVEL})(?![\w(-]|\.\w)",
        rf"(?<![\w.-])(?:slot[\d_]*|(?P<user>{_USER}))@(?!entry\b|plt\b|GLIBC|CXXABI)(?P<host>{_DOTTED})",
        rf"\balias=(?P<host>{_DOTTED})",
        rf"\d\d:\d\d:\d\d\S* (?P<host>{_DOTTED}) (?:kernel|[\w./()@-]+\[\d+\]):",
        rf'(?:" on|[Mm]achine(?: is)?|[Mm]achine ==?) "(?P<host>{_DOTTED})"|Problem (?P<mailer>{_DOTTED}):',
        r"(?i)(?:_HOST|_DOMAIN|Host(?:name)?|Control(?:Machine|Addr)|Backup(?:Controller|Addr)|(?:Dbd|ctld)Addr"
        rf"|Node(?:Name|List|Addr|s)?|ClusterName|--exclude)\s*=\s*\"?(?P<hosts>{_HOSTS})",
        r"(?:FLOCK_(?:TO|FROM)|(?:ALLOW|DENY)_[A-Z_]+|(?i:no_proxy))\s*=\s*(?P<hosts>(?:[^\s,]+, ?)*\S+)",
        r"^\s*(?:\w+_HOST|FLOCK_(?:TO|FROM)|(?:ALLOW|DENY)_[A-Z_]+)\s*=\s*(?P<hosts>[^#=\n]+)$",
        r"(?:srun|salloc|sbcast): error: (?P<may_hosts>[a-z](?:[a-z\d.,-]|\[[\d,-]+\])*): ",
        rf"(?:[Uu]nable to resolve|failure for node|Duplicated Node\w*Name|Slurmctld\(\w+\) at) "
        rf"\"?(?P<may_hosts>{_HOSTS})",
        rf"host \((?P<host>{_DOTTED})/|(?:connection to|connect to|--proxy|-x) (?:host:)?(?P<may_hosts>{_DOTTED}):\d",
        r"\b(?P<host>ip(?:-\d{1,3}){4})\b",
        rf"\b[ug]id=\d+\((?P<user>{_USER})\)|(?<![\w.*-])(?P<admin>{_USER})@\*",
        rf"sacctmgr .*?\b(?:user|account)s? (?:where |names?=|Names?=)*(?P<may_users>{_USERS})",
        rf"(?:srun|salloc): error: (?P<hosts>{_HOSTS}): tasks? \d|\*\*\* (?:JOB|STEP) \S+ ON (?P<host>{_DOTTED})",
        rf"(?:srun|salloc): error: (?:Node failure on|\w+ launch for \S+ failed on node) (?P<hosts>{_HOSTS})",
        rf"\b[Nn]odes? (?P<hosts>{_HOSTS}) (?:no[tw] responding|are ready for job|appears to have|\w+ set to)",
        rf"(?<![\w.-])(?P<may_hosts>[a-z][a-z\d-]*\[\d+[-,][\d,-]+\](?:{_HOSTS})?)|\bslurmstepd-(?P<host>{_DOTTED}): ",
        rf"\b(?:https?|socks\w*|ldaps?|tcp|ftp)://(?:(?:(?P<user>{_USER})|[^@/\s]*)@)?(?P<host>{_DOTTED})",
        rf"(?i)_proxy\s*=\s*\"?(?:[^@/\s]*@)?(?P<host>{_DOTTED}):\d",
        rf"\b(?:mysql|mariadb)[\w-]* +(?:\S+ +){{0,10}}?(?:-h ?|--host[= ])(?P<host>{_DOTTED})",
        rf"\b(?:mysql|mariadb)[\w-]* +(?:\S+ +){{0,10}}?(?:-u ?|--user[= ])(?P<user>{_USER})",
        r"(?i)\b(?:\w*Users?|\w*Owners|(?:Allow|Deny|Default)?Accounts?|(?:Allow|Deny)Groups|Coordinators?)\s*[-+]?=\s*\"?"
        rf"(?P<users>{_USERS})",
        r"(?:SUPER_USERS|GROUP_NAMES)\s*=\s*(?:\$\(\w+\),?\s*)?(?P<users>[\w., \t-]+)",
        rf"(?:\b[Nn]odes?|on cluster|[Hh]ostname:?|from host|Started JobId=\d+ in \S+ on) "
        rf"(?P<numbered>{_NAME}(?:\d|(?=\[)))",
        rf"on cluster (?P<host>{_NAME})",
        rf"/(?:home\d?|users?|u|scratch)/(?:[a-z]/)?(?P<user>{_USER})",
        rf"(?i)\b(?:\w*Owner|\w*User(?:Id|Name)?|AcctGroup\w*|Account|LOGNAME)\s*"
        rf"(?:=\s*\"?(?P<user>{_USER})|:\s*\"?(?P<may_users>{_USER}))",
        rf"(?:as user|for user|by user|for owner|\bOwner|of user|> for|negotiating for|RRL for) (?P<may_users>{_USER})",
        rf"(?:setting user to|owner is|getpwnam\(|user_?name = 0x\w+|account) ?[\"']?(?P<user>{_USER})(?=[\"']| when)",
        rf"'(?P<user>{_USER})'@'(?P<host>{_DOTTED})'|sudo\S*: +(?P<admin>{_USER}) : ",
        rf"(?:\bhost:|(?:node|host)\w* = 0x\w+ \")(?P<host>{_NAME})",
        r"(?:^From: \"?|\d{4},? (?:at [\d: APM]+,? )?)(?P<person>[A-Z]\w+(?: [A-Z]\w+)+)(?=\"? <)",
        rf"CN=(?:(?P<person>[A-Z]\w+(?: [A-Z]\w+)+)|(?P<user>{_USER})(?=[/,]|$))",
        rf"offline machine \S+ by (?P<user>{_USER})",
    ]
]
# Words that those clues turn up, and that are nobody's or are needed to read a log.
_NOBODYS = re.compile(
    r"(?i)root|condor\w*|slurm(?:_\w+)?|munge\w*|nobody|localhost|undefined|true|false|null|none|all|n/a|self|family|child|"
    r"parent|unmapped|unauthenticated|matchsession|\w+-side|anonymous|DedicatedScheduler|system|user|owner|the|is|"
    r"log|job|default|idle|not|and|or|with|has|was|to|for|in|of|on|from|that|this|yes|no|unlimited|"
    r"state|name|0x\w+|[\d.]+|.|removed|\w+\.service"
)
# The schedulers' and the distributions' own sites, which their messages point to.
_PUBLIC = re.compile(
    r"(?i)(?:[\w-]+\.)*(?:(?:schedmd|redhat|ubuntu|suse|github|docker|mysql|mariadb|nvidia|centos)\.(?:com|org|io)"
    r"|(?:htcondor|almalinux|rockylinux|debian|freedesktop|gnu|kernel|sourceware|valgrind|fedoraproject|opensuse)\.org"
    r"|htcondor\.readthedocs\.io|systemd\.io)|(?:research|www)\.cs\.wisc\.edu"
)
_OF_USERS = ("user", "users", "may_users", "admin", "person")
_ONE_OF_A_LIST = re.compile(r"(?:^|(?<=[\s,\"]))[-+]?(?P<name>[A-Za-z_][\w.-]*+)(?![@/:$(])")


class Mention(NamedTuple):
    """Names a host or a user, and says where in its line that stands."""

    kind: Literal["host", "user"]
    name: str
    start: int


def mentions(line: str) -> Iterator[Mention]:
    """Yield the hosts and users that a line shows. A name that is followed by a range of numbers ends in `[`."""
    for clue in _CLUES:
        for found in clue.finditer(line):
            for group, text in found.groupdict().items():
                kind: Literal["host", "user"] = "user" if group in _OF_USERS else "host"
                parts = [(text, 0)]
                if text and group.endswith(("users", "hosts")):
                    parts = [
                        (part["name"].rstrip("."), part.start("name"))
                        for part in _ONE_OF_A_LIST.finditer(text)
                    ]
                for name, offset in parts:
                    if group.startswith("may_") and name and name.lower() in ORDINARY:
                        continue
                    start = found.start(group) + offset
                    if name and re.match(r"\[\d[\d,-]*\](?!:)", line[start + len(name) :]) and kind == "host":
                        yield Mention(kind, f"{name.lower()}[", start)
                    elif name and is_somebodys(name):
                        yield Mention(kind, name.lower(), start)


def is_somebodys(name: str) -> bool:
    """Return whether a word in the place of a name may be private."""
    return not _NOBODYS.fullmatch(name) and not _PUBLIC.fullmatch(name)
