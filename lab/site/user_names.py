"""Gives other files the made-up names that a capture has given its users, so that a policy still finds them."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from lab.schedulers.site_files import SiteFile

_TOKEN = re.compile(r"[A-Za-z0-9_.-]+")
# A shorter name, such as max, is not looked for between underscores, where it is more likely a part of a keyword.
_SHORTEST_IN_A_WORD = 5
_AS_LETTERS = str.maketrans("0123456789", "ghjkmnpqrs")


def made_up(salt: str, name: str) -> str:
    """Return a user's made-up name. The capture script works out the same."""
    return "user_" + hashlib.sha256(f"{salt}{name}".encode()).hexdigest()[:10].translate(_AS_LETTERS)


@dataclass(frozen=True)
class UserNames:
    """The made-up names of one capture. It does not have the real ones, and can only recognise them."""

    salt: str = ""
    names: frozenset[str] = frozenset()
    _tokens: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def read(cls, lines: Iterable[str]) -> Self:
        """Return those that a capture.txt lists."""
        pairs = [line.split() for line in lines if len(line.split()) == 2]
        salt = next((value for key, value in pairs if key == "salt"), "")
        return cls(salt, frozenset(value for key, value in pairs if key == "user"))

    def in_text(self, text: str) -> str:
        """Return a text with the made-up name in place of each real one."""
        return _TOKEN.sub(lambda found: self._in_token(found[0]), text) if self.salt else text

    def in_file(self, file: SiteFile) -> SiteFile:
        """Return a file with the made-up name in place of each real one."""
        if not (self.salt and file.is_text):
            return file
        text = self.in_text(file.content.decode(errors="surrogateescape"))
        return replace(file, content=text.encode(errors="surrogateescape"))

    def _in_token(self, token: str) -> str:
        if token.isdecimal() or len(token) > 200:
            return token
        if token not in self._tokens:
            self._tokens[token] = self._renamed(token)
        return self._tokens[token]

    def _renamed(self, token: str) -> str:
        """Replace each run of parts that is a user's name, as in group_bio.jo.doe. The longest run comes first."""
        starts = [0, *(found.end() for found in re.finditer("[_.-]", token))]
        ends = [start - 1 for start in starts[1:]] + [len(token)]
        for start in starts:
            for end in (end for end in reversed(ends) if end > start):
                is_in_a_word = "_" in (token[start - 1 : start] if start else "", token[end : end + 1])
                name = made_up(self.salt, token[start:end])
                if name in self.names and (end - start >= _SHORTEST_IN_A_WORD or not is_in_a_word):
                    return token[:start] + name + (self._renamed(token[end:]) if token[end:] else "")
        return token
