"""Finds a host in a scheduler's message of any wording, by the word before it and by being no word of theirs.

That works since the daemons have a small vocabulary. It would not in prose, or in another program's log.
"""

import re
from collections.abc import Iterator

from lab.bundle import mention
from lab.bundle.mention import Mention

_SLURMS = re.compile(
    r"\[\d{4}-\d\d-\d\dT[\d:.+-]+\] |\b(?:slurm[a-z]*d|sackd|s(?:run|batch|alloc|control|acct(?:mgr)?|info|queue))"
    r"(?:\[\d+\])?: "
)
_HTCONDORS = re.compile(
    r"\d\d/\d\d(?:/\d\d(?:\d\d)?)? \d\d:\d\d:\d\d|\b(?:condor_\w+|htcondor)\[\d+\]: |^[>\s]*(?:ERROR|Error|WARNING): "
    r"|^[>\s]*(?:Can't|Sent|Failed to) |Error from |No such schedd "
)
_NAME = r"[a-z](?:[a-z\d-]|\[[\d,-]+\])*+"
# A plugin, a function, a setting, a file and "isn't" go on after such a word.
_NAMES = rf"[\"'(\[]{{0,2}}(?P<names>{_NAME}(?:,{_NAME})*+)(?![\w/=@]|\(\)|::|\.\w|'t)"
_ENDS = r"(?=[\"')\]]*(?:\s*$|[.,:;!]| ?[(<]| (?:failed|at|for|on|was|is|in|with|port)\b))"
_NOUNS = (
    r"host(?:name|list)?s?|fqdn|machine|server|controller|collector|negotiator|schedd|startd|(?:uid ?)?domain"
    r"|queue manager|condor_\w+ on"
)


def _after(nouns: str) -> list[re.Pattern[str]]:
    return [
        re.compile(rf"(?<![\w/.-])(?i:{nouns})(?: named| is|:)? ?(?<=[ :]){_NAMES}"),
        re.compile(
            rf"(?<![\w/.-])(?:on|from|at|(?:address|resolution|record) (?:of|for)|send/recv) {_NAMES}"
        ),
        # Most words after these are verbs and adjectives, which do not end a phrase.
        re.compile(rf"(?: to|(?:[Mm]atch|ommunicat|egotiat|egister)\w* with|known:) {_NAMES}{_ENDS}"),
        re.compile(
            rf"(?<![\w/.-])(?<![a-z],){_NAMES}"
            rf"(?:\]?:(?:68\d\d|9618)\b|\]:\d{{2,5}}\b|(?: ,)? [<(]?\d+(?:\.\d+){{3}}[:>) ])"
        ),
        re.compile(rf"this host: [\d.]+,{_NAMES}"),
    ]


# To DAGMan, a node is a job.
_CUES = [(_SLURMS, _after(rf"{_NOUNS}|nodes?|node[_ ]?(?:list|name)|cluster")), (_HTCONDORS, _after(_NOUNS))]


def is_a_schedulers(line: str) -> bool:
    """Return whether a line begins as a scheduler's messages do."""
    return any(prefix.search(line) for prefix, _ in _CUES)


def mentions(line: str) -> Iterator[Mention]:
    """Yield the hosts that follow a cue, if a scheduler wrote the line."""
    for prefix, cues in _CUES:
        if begins := prefix.search(line):
            for cue in cues:
                for found in cue.finditer(line, begins.start()):
                    yield from mention.listed("host", line, *found.span("names"), is_sure=False)
