"""One line of a log, with its header taken apart."""

import re
from dataclasses import dataclass
from datetime import datetime

from lab.detect import stamps

# Who wrote the line: "(pid:17)" from D_PID, "(1.0) (45):" in the ShadowLog, and the other header flags.
_HEADER = re.compile(
    r"\s*(?:\(pid:(?P<pid>\d+)\)|\([\d?]+\.[\d?]+\) \((?P<shadow>\d+)\):|\((?:\w+:\w+|D_[\w:|]+)\))"
)


@dataclass(slots=True)
class Line:
    text: str
    time: datetime | None = None
    pid: int | None = None


def parse(raw: str) -> Line:
    time, text = stamps.split(raw.strip())
    line = Line(text, time)
    while header := _HEADER.match(line.text):
        line.pid = int(header["pid"] or header["shadow"] or 0) or line.pid
        line.text = line.text[header.end() :]
    line.text = line.text.strip()
    return line
