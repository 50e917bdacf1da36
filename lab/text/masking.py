"""Keeps the secrets of a site's files out of what the lab stores, wherever a daemon or a script repeats them."""

import hmac
import re
import secrets
from collections.abc import Collection, Iterable, Iterator
from typing import Any

# A message may be cut off in the middle of a secret, so any piece of this length gives it away.
PIECE = 8
RUN = re.compile(rf"[A-Za-z0-9]{{{PIECE},}}")
WORD = re.compile(r"""[^\s"'`=:,;/()<>\[\]{}|\\]{6,}""")
_SALT = secrets.token_bytes(16)


def stand_in(secret: str) -> str:
    """Return the mark for a secret. Within one command, two marks are equal only if their secrets are."""
    return f"[removed-{hmac.new(_SALT, secret.encode(errors='replace'), 'sha256').hexdigest()[:6]}]"


def has_letter_and_digit(text: str) -> bool:
    """Return whether a text has both, as generated secrets do and words do not."""
    return bool(re.search(r"\d", text) and re.search(r"[A-Za-z]", text))


def _pieces(run: str) -> Iterator[str]:
    return (run[start : start + PIECE] for start in range(len(run) - PIECE + 1))


class Secrets:
    """The texts that must not be stored.

    `phrases` are looked for anywhere. `words` may be many, so they are looked for only where they make up a WORD,
    or a piece of a RUN.
    """

    def __init__(self, phrases: Collection[str] = (), words: Collection[str] = ()) -> None:
        self._words = frozenset(words)
        self.texts = frozenset(phrases), self._words
        runs = (run for text in (*phrases, *words) for run in RUN.findall(text))
        self._pieces = {piece for run in runs for piece in _pieces(run) if has_letter_and_digit(piece)}
        patterns = [
            re.escape(phrase)
            if len(phrase) >= PIECE
            else rf"(?:\b|\B(?<!\w)|(?<=-p)){re.escape(phrase)}(?!\w)"
            for phrase in sorted(phrases, key=len, reverse=True)
        ]
        self._phrases = re.compile("|".join(patterns)) if patterns else None

    def joined(self, others: Iterable["Secrets"]) -> "Secrets":
        """Return these secrets together with others."""
        phrases, words = zip(self.texts, *(each.texts for each in others), strict=True)
        return Secrets(frozenset().union(*phrases), frozenset().union(*words))

    def mask(self, text: str) -> str:
        """Return the text with a mark in place of each secret."""
        if self._phrases:
            text = self._phrases.sub(lambda found: stand_in(found[0]), text)
        if self._words:
            text = WORD.sub(self._mask_word, text)
        return RUN.sub(self._mask_run, text) if self._pieces else text

    def _mask_word(self, found: re.Match[str]) -> str:
        word = found[0] if found[0] in self._words else found[0].rstrip(".!?")
        return stand_in(word) + found[0].removeprefix(word) if word in self._words else found[0]

    def _mask_run(self, found: re.Match[str]) -> str:
        return found[0] if self._pieces.isdisjoint(_pieces(found[0])) else stand_in(found[0])

    def mask_bytes(self, data: bytes) -> bytes:
        """Return a piece of a log with a mark in place of each secret, and every other byte as it was."""
        if not self._phrases and not self._words:
            return data
        return self.mask(data.decode(errors="surrogateescape")).encode(errors="surrogateescape")

    def mask_values(self, data: Any) -> Any:
        """Return nested lists and mappings with each text among their values masked."""
        if isinstance(data, dict):
            return {key: self.mask_values(value) for key, value in data.items()}
        if isinstance(data, list):
            return list(map(self.mask_values, data))
        return self.mask(data) if isinstance(data, str) else data


NO_SECRETS = Secrets()
