"""Answers each line on standard input with what is new in the node's logs.

A line is a JSON object. Its `follow` adds to the logs, each as [folder, root, glob, limit], and with `skip` what they
hold by now is left out. Its `recheck` has every log compared with what was sent of it. Its `census` asks for the state
of the node's processes, and its `usage` for what the daemons use. An answer is some pieces, each a JSON line
{"path": "folder/relative", "size": N} followed by N bytes, and then a JSON line
{"more": ..., "full": ..., "cut": ..., "census": ..., "usage": ...}.

A guest gets a new follower after each sleep and each boot. So a piece also says `at` which inode and offset it ends,
and a guest's first request has those as `resume`. What is sent from a guest is on its disk first.
"""

import glob
import json
import os
import re
import stat
import sys
import time
import zlib
from typing import cast

PIECE = 4 * 1024 * 1024
# A log up to this size is compared with what was sent of it whenever it has grown.
SMALL = 256 * 1024
LEDGER = "/var/log/batchlab/ledger.jsonl"
WATCHED = "/dev/batchlab"
# A file system may give two changes within this many seconds the same time.
SETTLED = 0.05
ROTATED = re.compile(r"\.(old|\d{8}T\d{6}|\d)$")


class Log:
    """A file that is held open, so that it is read to its end even after it has been rotated away."""

    def __init__(self, path: str, name: str, limit: int) -> None:
        self.descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self.name, self.limit, self.offset, self.sent = name, limit, 0, 0
        self.crc = 0  # of the bytes before the offset

    def go_to(self, offset: int) -> None:
        """Pass over the bytes before this offset."""
        self.offset = offset
        self.crc = self.crc_of_start()

    def place(self) -> "tuple[str, int]":
        """Return the file's inode, and how much of it has been sent."""
        return str(os.fstat(self.descriptor).st_ino), self.offset

    def crc_of_start(self) -> int:
        """Return the checksum of the bytes that the file now has before the offset."""
        crc = 0
        for start in range(0, self.offset, PIECE):
            crc = zlib.crc32(os.pread(self.descriptor, min(PIECE, self.offset - start), start), crc)
        return crc

    def rewind_if_rewritten(self) -> None:
        """Begin anew if the file has been truncated or overwritten."""
        if self.crc_of_start() != self.crc:
            self.offset, self.crc = 0, 0

    def news(self) -> bytes:
        """Return the next piece that has not been sent."""
        size = os.fstat(self.descriptor).st_size
        if size == self.offset or self.sent >= self.limit:
            return b""
        if size < self.offset or self.offset <= SMALL:
            self.rewind_if_rewritten()
        data = os.pread(self.descriptor, PIECE, self.offset)
        self.offset += len(data)
        self.sent += len(data)
        self.crc = zlib.crc32(data, self.crc)
        return data


def state_of(folder: str) -> object:
    """Return something that changes when a folder's entries do. A time too new to be trusted equals no other."""
    try:
        status = os.stat(folder)
    except OSError:
        return None
    return (status.st_ino, status.st_mtime_ns) if time.time() - status.st_mtime > SETTLED else object()


class Logs:
    """Every log that has been found, the older generations of each first."""

    def __init__(self) -> None:
        self.wanted = cast("list[tuple[str, str, str, int]]", [])
        self.found = cast("list[Log]", [])
        self.names = cast("dict[tuple[int, int], set[str]]", {})  # by device and inode
        self.in_a_line = cast("dict[str, bool]", {})
        self.roots = cast("dict[str, list[str]]", {})
        self.resume = cast("dict[str, int] | None", None)
        self.searched = cast("dict[tuple[str, str, str], list[object]]", {})

    def candidates(self) -> "list[tuple[str, str, str, int]]":
        """Return the wanted files, but for those in a folder that is as it was at the last call."""
        states = {}
        for _, root, pattern, _ in self.wanted:
            parents = os.path.join(root, os.path.dirname(pattern))
            if parents not in states:
                states[parents] = [state_of(parent) for parent in glob.glob(parents)]
        found = []
        for folder, root, pattern, limit in self.wanted:
            state = states[os.path.join(root, os.path.dirname(pattern))]
            if self.searched.get((folder, root, pattern)) != state:
                self.searched[folder, root, pattern] = state
                found += [(folder, root, path, limit) for path in glob.glob(os.path.join(root, pattern))]
        return found

    def discover(self, under_new_names: bool) -> None:
        """Open the logs that have appeared since the last call, and perhaps the job's files that have been renamed."""
        new = []
        for folder, root, path, limit in self.candidates():
            try:
                status = os.stat(path)
                name = os.path.basename(path) if folder == "log" else os.path.relpath(path, root)
                known = self.names.setdefault((status.st_dev, status.st_ino), set())
                is_renamed = under_new_names and folder != "log" and path not in known
                if stat.S_ISREG(status.st_mode) and (not known or is_renamed):
                    current = ROTATED.sub("", name) if folder == "log" else name
                    log = Log(path, self.stored_name(folder, root, current), limit)
                    sent = (self.resume or {}).get(str(status.st_ino), 0)
                    log.go_to(sent if sent <= status.st_size and not known else 0)
                    known.add(path)
                    new.append((current == name, status.st_mtime, log))
            except OSError:
                continue  # gone again already
        self.found += [entry[2] for entry in sorted(new, key=lambda entry: entry[:2])]

    def skip_the_past(self) -> None:
        """Pass over what has been logged so far. The ledger and valgrind's reports make sense only whole."""
        for log in self.found:
            if not re.match(r"log/(ledger\.jsonl|memcheck-)", log.name):
                log.go_to(os.fstat(log.descriptor).st_size)
                send({"path": log.name, "size": 0, "at": log.place()})

    def stored_name(self, folder: str, root: str, name: str) -> str:
        """Return a log's path in the run folder. A second log of one name goes into a folder 2, and so on."""
        roots = self.roots.setdefault(folder + "/" + name, [])
        if root not in roots:
            roots.append(root)
        number = roots.index(root) + 1
        return "/".join([folder, name] if number == 1 else [folder, str(number), name])

    def send_news(self) -> bool:
        """Send one piece of each log that has grown, and return whether there is more."""
        behind = cast("set[str]", set())
        for log in self.found:
            data = b"" if log.name in behind else log.news()  # a newer generation waits its turn
            if data:
                if log.offset == len(data) and self.in_a_line.get(log.name):
                    send({"path": log.name, "size": 1}, b"\n")  # the earlier text's last line had no end
                if self.resume is not None:
                    os.fdatasync(log.descriptor)
                send({"path": log.name, "size": len(data), "at": log.place()}, data)
                self.in_a_line[log.name] = not data.endswith(b"\n")
            if len(data) == PIECE:
                behind.add(log.name)
        return bool(behind)

    def is_disk_full(self) -> bool:
        """Return whether a daemon may have been unable to write its log."""
        disks = [os.statvfs(root) for root in {entry[1] for entry in self.wanted} if os.path.isdir(root)]
        return any(disk.f_blocks and disk.f_bavail * disk.f_frsize < 65536 for disk in disks)


def read(path: str) -> bytes:
    """Return a file's content, or nothing if it is gone."""
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError:
        return b""


def entries(folder: str) -> "list[str]":
    """Return the names in a folder, or none if it is gone."""
    try:
        return os.listdir(folder)
    except OSError:
        return []


def starved_seconds(pid: str) -> float:
    """Return the longest time that a thread of this process has been ready to run and had no CPU."""
    tasks = "/proc/{}/task".format(pid)
    waits = (read("{}/{}/schedstat".format(tasks, task)).split()[1:2] for task in entries(tasks))
    return max([0.0] + [int(wait[0]) / 1e9 for wait in waits if wait])


def unreaped_status(pid: str) -> int:
    """Return the wait status of a process that has died and has not been reaped, or 0.

    Without CAP_SYS_PTRACE the kernel shows that only to the process's own user, and shows 0 to others.
    """
    status = read("/proc/{}/status".format(pid))
    ids = re.search(rb"(?ms)^State:\s+Z.*^Uid:\s+(\d+).*^Gid:\s+(\d+).*^Threads:\s+1$", status)
    if not ids:
        return 0
    os.setegid(int(ids.group(2)))
    os.seteuid(int(ids.group(1)))
    fields = read("/proc/{}/stat".format(pid)).split()
    os.seteuid(0)
    os.setegid(0)
    return int(fields[-1]) if fields else 0


def record_unreaped() -> None:
    """Write the ends into the ledger that no parent has waited for. slurmctld never waits for a dead slurmscriptd."""
    for pid in filter(str.isdigit, entries(WATCHED)):
        status = unreaped_status(pid)
        if status:
            how = (
                {"signal": os.WTERMSIG(status)}
                if os.WIFSIGNALED(status)
                else {"status": os.WEXITSTATUS(status)}
            )
            with open(LEDGER, "a") as ledger:
                ledger.write(
                    json.dumps(dict(how, what="end", time=round(time.time(), 3), pid=int(pid))) + "\n"
                )


def census() -> "dict[str, object]":
    """Return the ledger's size and checksum, and then the state of every process."""
    record_unreaped()
    ledger = read(LEDGER)
    ledger = ledger[: ledger.rfind(b"\n") + 1]
    processes = {}
    for pid in filter(str.isdigit, os.listdir("/proc")):
        fields = read("/proc/{}/stat".format(pid)).rpartition(b")")[2].split()
        if fields:
            ran = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
            processes[pid] = {"state": fields[0].decode(), "starved": starved_seconds(pid), "ran": ran}
    return {
        "ledger_bytes": len(ledger),
        "ledger_crc": zlib.crc32(ledger),
        "preloaded": b"batchlab_ledger.so" in read("/etc/ld.so.preload"),
        "processes": processes,
    }


def usage() -> "dict[str, list[int]]":
    """Return the bytes of private memory and the number of descriptors of each process that is in the ledger."""
    found = {}
    for pid in filter(str.isdigit, entries(WATCHED)):
        sizes = re.findall(rb"(?m)^(?:RssAnon|VmSwap):\s+(\d+)", read("/proc/{}/status".format(pid)))
        descriptors = entries("/proc/{}/fd".format(pid))
        if sizes and descriptors:
            found[pid] = [1024 * sum(map(int, sizes)), len(descriptors)]
    return found


def send(header: "dict[str, object]", data: bytes = b"") -> None:
    """Write one line of an answer, and the bytes that it announces."""
    sys.stdout.buffer.write(json.dumps(header).encode() + b"\n" + data)


def main() -> None:
    """Answer requests until standard input ends."""
    logs = Logs()
    for line in iter(sys.stdin.readline, ""):
        request = json.loads(line)
        logs.wanted += request.get("follow", [])
        logs.resume = request.get("resume", logs.resume)
        # The census comes first, so that the ledger that is sent has every end that the census can show.
        taken = census() if request.get("census") else None
        recheck = bool(request.get("recheck"))
        if taken or recheck or request.get("usage"):
            logs.searched.clear()  # a link's target, or a file system with coarse times, changes no folder's state
        logs.discover(recheck)
        for log in logs.found if recheck else ():
            log.rewind_if_rewritten()
        if request.get("skip"):
            logs.skip_the_past()
        more = logs.send_news()
        used = usage() if request.get("usage") else {}
        cut = [log.name for log in logs.found if log.sent >= log.limit]
        full = bool(taken or request.get("usage")) and logs.is_disk_full()
        send({"more": more, "full": full, "cut": cut, "census": taken, "usage": used})
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
