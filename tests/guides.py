"""Reads the commands that the manual shows after a `$`, each with its output."""

import re

from support import ROOT

GUIDES = sorted(ROOT.glob("docs/guides/*.md"))
# These differ from one run to the next, or with today's sid.
VARYING = re.compile(
    r"htcondor-[0-9a-f]{6}|runs/\S+|^\S+ \S+ \(pid:\d+\)|[\d.]+(?= \(debian:sid\))|(?<=debian:sid \()[\d.]+",
    re.M,
)


def examples_in(text):
    blocks = [block for block in re.findall(r"(?ms)^```\w*\n(.*?)^```", text) if block.startswith("$ ")]
    return [tuple(each.split("\n", 1)) for each in re.split(r"(?m)^\$ ", "".join(blocks))[1:]]


def shows(shown, printed):
    """Whether this is the output. `...` stands for any lines, or for the rest of one."""

    def pattern_of(line):
        if line == "...":
            return r"(?:.*\n)*"
        return re.escape(line.removesuffix(" ...")) + (r".*\n" if line.endswith(" ...") else r" *\n")

    lines = VARYING.sub("", shown).splitlines()
    return bool(re.fullmatch("".join(map(pattern_of, lines)), VARYING.sub("", printed.lstrip("\n"))))
