"""Answers each line on standard input with what is new in the node's logs.

The argument is a JSON list of [folder, root, glob, limit]. An answer is some pieces, each a JSON line
{"path": "folder/relative", "size": N} followed by N bytes, and then a JSON line {"more": ..., "full": ...}.
"""

import glob
import json
import os
import re
import stat
import sys
from typing import cast

PIECE = 4 * 1024 * 1024
ROTATED = re.compile(r"\.(old|\d{8}T\d{6}|\d)$")


class Log:
    """Held open, so that it is read to its end even after it has been rotated away."""

    def __init__(self, path: str, name: str, limit: int) -> None:
        self.descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self.name, self.limit, self.offset = name, limit, 0

    def news(self) -> bytes:
        size = os.fstat(self.descriptor).st_size
        if size < self.offset:
            self.offset = 0  # truncated in place
        if size == self.offset or 0 < self.limit <= self.offset:
            return b""
        data = os.pread(self.descriptor, PIECE, self.offset)
        self.offset += len(data)
        return data


def discover(wanted: "list[tuple[str, str, str, int]]", known: "dict[tuple[int, int], Log]") -> "list[Log]":
    """Logs not seen before, the oldest first."""
    found = {}
    for folder, root, pattern, limit in wanted:
        for path in glob.glob(os.path.join(root, pattern)):
            try:
                status = os.stat(path)
                key = (status.st_dev, status.st_ino)
                if key not in known and stat.S_ISREG(status.st_mode):
                    name = os.path.relpath(path, root)
                    current = name if limit else ROTATED.sub("", name)
                    known[key] = Log(path, folder + "/" + current, limit)
                    found[key] = (current == name, status.st_mtime)
            except OSError:
                continue  # gone again already
    return [known[key] for key in sorted(found, key=found.__getitem__)]


def send(header: "dict[str, object]", data: bytes = b"") -> None:
    sys.stdout.buffer.write(json.dumps(header).encode() + b"\n" + data)


def main() -> None:
    wanted = json.loads(sys.argv[1])
    known = cast("dict[tuple[int, int], Log]", {})
    logs = cast("list[Log]", [])
    while sys.stdin.readline():
        logs += discover(wanted, known)
        more = False
        for log in logs:
            data = log.news()
            if data:
                send({"path": log.name, "size": len(data)}, data)
            if len(data) == PIECE:
                more = True
                break  # a newer generation of this log must wait its turn
        disks = [os.statvfs(root) for root in {entry[1] for entry in wanted} if os.path.isdir(root)]
        send({"more": more, "full": any(disk.f_bavail * disk.f_frsize < 65536 for disk in disks)})
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
