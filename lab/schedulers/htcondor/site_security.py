"""Keeps a site's security settings in force. site_boot.sh makes the keys that they name.

The site's own methods come first in every list, so they are the ones that its daemons use. The lab adds only what its
own nodes and its own user need in order to be let in.
"""

import re

from lab.node.paths import USER
from lab.schedulers.site_format import Rule, Values, in_force

_LEVELS = "READ WRITE DAEMON ADMINISTRATOR NEGOTIATOR CONFIG OWNER CLIENT ADVERTISE ADVERTISE_MASTER ADVERTISE_STARTD "
_LEVELS += "ADVERTISE_SCHEDD"
# A list is for one level, and perhaps for one daemon alone.
_ALLOW = {
    f"ALLOW_{level}{daemon}"
    for level in _LEVELS.split()
    for daemon in ("", "_MASTER", "_COLLECTOR", "_NEGOTIATOR", "_SCHEDD", "_STARTD", "_CREDD")
}
_LISTS = ", ".join(f"{name}, HOST{name}, DENY{name[5:]}, HOSTDENY{name[5:]}" for name in _ALLOW)
_METHODS = {f"SEC_{level}_AUTHENTICATION_METHODS" for level in ("DEFAULT", *_LEVELS.split())}
# The lab has what these need between two machines.
_PROVIDED = r"(?i)\b((ID)?TOKENS?|PASSWORD|SSL|CLAIMTOBE)\b"
_DAEMONS = "condor@*, condor_pool@*, root@*"

_RULES = [
    Rule(
        "KERBEROS_CLIENT_KEYTAB, KERBEROS_MAP_FILE, KERBEROS_SERVER_KEYTAB, KERBEROS_SERVER_PRINCIPAL, "
        "KERBEROS_SERVER_SERVICE, KERBEROS_SERVER_USER, SCITOKENS_FILE, SCITOKENS_SERVER_AUDIENCE",
        "the lab has no KDC and no token issuer",
        rehearsed=False,
    ),
    in_force(_LISTS, r"^(\*|\$\(\w*(ALLOW|DENY)\w+\)|[\w*]+@[\w*]+|[\s,])*+$"),
    Rule(_LISTS, "it names production's machines or users, and the lab's stand in for them"),
]


def fit(values: Values) -> tuple[list[Rule], list[str]]:
    """Return the rules for a site's security settings, and the lab's own lines that must follow them."""
    rules, lines = list(_RULES), []
    for name, value in values.items():
        plain = name.rpartition(".")[2].upper()
        if plain in _METHODS and not re.search(_PROVIDED, value):
            why = "the lab has none of these methods between machines, and adds IDTOKENS"
            rules.append(Rule(name, why, rehearsed=False, rewrite=str))
            lines.append(f"{name.upper()} = $({name.upper()}), IDTOKENS")
        elif plain in _ALLOW and value.strip() != "*":
            kept = [entry for entry in re.findall(r"[^\s,]+", value) if re.fullmatch(r"[\w*]+@[\w*]+", entry)]
            lines.append(f"{name.upper()} = {', '.join([*kept, _to_allow(plain, value)])}")
    if any(name.rpartition(".")[2].upper() in _METHODS for name in values):
        # The lab's user has neither a password nor a certificate.
        for level, methods in [("CLIENT", "FS, IDTOKENS"), ("READ", "FS, IDTOKENS"), ("WRITE", "FS")]:
            name = f"SEC_{level}_AUTHENTICATION_METHODS"
            base = name if name.lower() in values else "SEC_DEFAULT_AUTHENTICATION_METHODS"
            lines.append(f"{name} = $({base}), {methods}")
    if values.get("sec_default_authentication", "").upper() in ("OPTIONAL", "NEVER"):
        # Such a site goes by hosts, and the lab's own lists ask for an identity.
        unset = (
            name
            for name in ("DAEMON", "NEGOTIATOR", "ADMINISTRATOR")
            if f"allow_{name.lower()}" not in values
        )
        lines += [f"ALLOW_{name} = *" for name in unset]
    return rules, lines


def _to_allow(name: str, value: str) -> str:
    """Return the lab's counterpart of a list: any host if it names hosts alone, and else the lab's identities."""
    if any("@" not in entry for entry in re.findall(r"[^\s,]+", value)):
        return "*"
    return f"{_DAEMONS}, {USER}@*, *@batchlab" if re.match("ALLOW_(READ|WRITE|CLIENT)", name) else _DAEMONS
