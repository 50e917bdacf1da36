"""The pool's clock: its rate, its origin and its jumps. preload/clock.c makes every process in a node go by it."""

import struct
from datetime import UTC, datetime
from typing import Self

from pydantic import BaseModel, Field

from lab.errors import LabError
from lab.node.files import File
from lab.node.paths import BOOT_SCRIPTS

MAX_RATE, MAX_JUMPS, MAX_JUMPED = 100, 254, 3650 * 86_400
_FILE, _SIZE = "/etc/batchlab/clock", 4096
_LIBRARY = "/usr/local/lib/batchlab_clock.so"
_HEADER, _JUMP = struct.Struct("<dqqq"), struct.Struct("<qq")


class Jump(BaseModel, frozen=True):
    """At the real time `when`, in seconds since 1970, the clock went forward by `seconds`."""

    when: float = Field(ge=0, le=1e10)
    """The real time of the jump, in seconds since 1970."""
    seconds: float = Field(ge=0, le=MAX_JUMPED)
    """How far the clock went forward."""


class Clock(BaseModel, frozen=True):
    """A clock agrees with real time at its origin, and runs `rate` times as fast from there."""

    rate: float = Field(default=1, ge=1, le=MAX_RATE)
    """How many times as fast as real time it runs."""
    origin: float = Field(default=0, ge=0, le=1e10)
    """When it agreed with real time, in seconds since 1970."""
    may_jump: bool = False
    """Whether it may be put forward."""
    jumps: tuple[Jump, ...] = ()
    """Each time that it was."""

    @property
    def is_real(self) -> bool:
        """Return whether the pool has the machine's own time, and so needs no library."""
        return self.rate == 1 and not self.may_jump

    def lead(self, real: float) -> float:
        """Return by how many seconds the pool is ahead at a real time."""
        jumped = sum(jump.seconds for jump in self.jumps if jump.when <= real)
        return (real - self.origin) * (self.rate - 1) + jumped

    def stamp(self, real: float) -> datetime:
        """Return the stamp of a line that a daemon logs at a real time. Nodes are in UTC."""
        return datetime.fromtimestamp(int(real + self.lead(real)), UTC).replace(tzinfo=None)

    def with_jump(self, when: float, seconds: float) -> Self:
        """Return the clock with one more jump, or raise LabError if it cannot make that."""
        if not self.may_jump:
            raise LabError("this pool's clock cannot jump; start it with `jumps: true` in the case's pool")
        if len(self.jumps) >= MAX_JUMPS or self.lead(when) + seconds > MAX_JUMPED:
            raise LabError(f"a pool's clock can make {MAX_JUMPS} jumps, of ten years in all")
        return self.model_copy(update={"jumps": (*self.jumps, Jump(when=when, seconds=seconds))})

    def files(self) -> dict[str, File]:
        """Return the files that put a new node on this clock."""
        if self.is_real:
            return {}
        header = _HEADER.pack(self.rate, round(self.origin * 1e9), self.may_jump, 0)
        return {
            _FILE: File(header.ljust(_SIZE, b"\0")),
            f"{BOOT_SCRIPTS}/0-clock.sh": File(f"echo {_LIBRARY} >> /etc/ld.so.preload\n"),
        }

    def announcing_last_jump(self) -> str:
        """Return a command that writes the last jump into a node's file, and fails if its time has come already."""
        jump = self.jumps[-1]
        escaped = "".join(
            f"\\x{byte:02x}" for byte in _JUMP.pack(round(jump.seconds * 1e9), round(jump.when * 1e9))
        )
        place = _HEADER.size // _JUMP.size + len(self.jumps) - 1
        return (
            f"printf '{escaped}' | dd of={_FILE} bs={_JUMP.size} seek={place} conv=notrunc iflag=fullblock status=none"
            f' && [ "$({REAL_NOW})" -lt {round(jump.when * 1e9)} ]'
        )


IS_IN_FORCE = (
    f'grep -q {_FILE} /proc/self/maps || {{ echo "programs do not go by the pool\'s clock"; false; }}'
)
"""This command fails if something, such as a case's own /etc/ld.so.preload, keeps a node on real time."""
REAL_NOW = "BATCHLAB_REAL_TIME=1 date +%s%N"
"""This command prints the nanoseconds since 1970 on the engine's machine."""
