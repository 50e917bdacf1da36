"""What makes a death a particular bug, on any build."""

import re
from enum import IntEnum

from pydantic import BaseModel, ConfigDict, Field, model_validator

from lab.detect.deaths import Death, Kind
from lab.detect.frames import in_order


class Match(IntEnum):
    NO = 0
    POSSIBLE = 1
    """Nothing contradicts the signature, but the text does not show all of it."""
    KNOWN = 2


class Signature(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    daemon: str | None = None
    kind: Kind | None = None
    signal: int | None = Field(default=None, ge=1, le=64)
    message: re.Pattern[str] | None = None
    frames: tuple[str, ...] = ()
    after: re.Pattern[str] | None = None
    """Must be among the lines that the daemon logged just before."""

    @model_validator(mode="after")
    def _says_something(self) -> "Signature":
        if not any(self.__dict__.values()):
            raise ValueError("an empty failure would match anything; give at least one key")
        return self

    def match(self, death: Death) -> Match:
        # A hung daemon is killed with a signal too, but a case that names only a signal means a crash.
        kind = self.kind or ("signal" if self.signal and death.kind in ("hang", "oom") else None)
        if kind not in (None, death.kind):
            return Match.NO
        if not in_order(self.frames, death.frames):
            return Match.NO
        if self.message and not self.message.search(death.message or ""):
            return Match.NO
        pairs = [(self.daemon, death.daemon), (self.signal, death.signal)]
        if any(wanted and seen and wanted != seen for wanted, seen in pairs):
            return Match.NO
        if self.signal and not death.signal and death.kind != "signal":
            return Match.NO
        unseen = any(wanted and not seen for wanted, seen in pairs)
        if unseen or (self.after and not any(map(self.after.search, death.before))):
            return Match.POSSIBLE
        return Match.KNOWN
