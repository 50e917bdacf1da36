"""Says which host wrote a line, in the output of pdsh, clush, dshbak or Ansible's ad hoc commands."""

import re

from lab.logparse import attribution, lines
from lab.logparse.formats import LogTable

_PREFIX = re.compile(r"[>\s]*(?P<host>[A-Za-z][\w.-]{0,80}):(?: |$)")
_NO_HOST = re.compile(
    r"(?i:debug\d|error|fatal|warning|std(?:err|out)|output|logs?|journal|message|msg|says|result|example|edit"
    r"|update|note|root|subject|date|sent|re|python[\d.]*|slot[\d_]+|eth\d+)|[A-Z][a-z]+(?:[A-Z][a-z]*)*"
    r"|.*(?:Error|Exception|\.(?:sh|py|pl|service|log|out|txt|conf))"
)
# After a name with a number in it, these show as well as a daemon's own prefix that the name is a host's.
_OUTPUT = re.compile(
    r'(?:error|fatal): |ERROR "|Caught signal|Stack dump|\W{0,3}[\w@-]+\.service\b|\s*Active: '
)
_RULE = re.compile(r"-{15,16}")
_HEADING = re.compile(r"(?P<host>[a-z][\w.,\[\]-]*)(?: \(\d+\))?")
_ANSIBLE = re.compile(r"(?P<host>[\w.-]+) \| (?:CHANGED|FAILED|SUCCESS) \| rc=\d+ >>")


class Hosts:
    """Learns the hosts' names from the lines that leave no doubt, and then knows them on any line."""

    def __init__(self, table: LogTable) -> None:
        self._table = table
        self._known: set[str] = set()
        self._heading: str | None = None
        self._above = ("", "")

    def split(self, raw: str) -> tuple[str | None, str]:
        """Return the host of the next line, if it has one, and the line without that host's prefix."""
        self._follow_headings(raw.strip())
        found = _PREFIX.match(raw)
        if found and (found["host"] in self._known or self._is_a_host(found["host"], raw, found.end())):
            self._known.add(found["host"])
            return found["host"], raw[found.end() :]
        return self._heading, raw

    def _follow_headings(self, text: str) -> None:
        (rule, name), self._above = self._above, (self._above[1], text)
        if _RULE.fullmatch(text) and rule == text and (found := _HEADING.fullmatch(name)):
            self._heading = None if _NO_HOST.fullmatch(found["host"]) else found["host"]
        elif found := _ANSIBLE.fullmatch(text):
            self._heading = found["host"]
        elif self._heading and attribution.command_at_a_prompt(text):
            self._heading = None

    def _is_a_host(self, name: str, raw: str, rest: int) -> bool:
        table = self._table
        if _NO_HOST.fullmatch(name) or attribution.is_tool(name, table) or table.from_program(name):
            return False
        if table.from_file(name):
            return False
        line = lines.parse(raw[rest:], table)
        if line.time or (line.daemon and not line.origin):
            return True
        return any(map(str.isdigit, name)) and bool(_OUTPUT.match(raw, rest))
