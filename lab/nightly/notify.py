"""Sends one short message about a nightly run, through Apprise.

A URL holds a secret, so none is ever logged or quoted. A new crash may be a vulnerability, so only its id is sent.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import apprise

from lab.campaign import history
from lab.campaign.changes import Change, ChangeKind, may_be_a_crash
from lab.campaign.results import MatrixResult
from lab.catalog import catalog
from lab.errors import Exit, InputError, Interrupted, LabError
from lab.text import wording
from lab.text.redact import redacted

log = logging.getLogger(__name__)

_MOST_LINES = 10


class Notifier:
    """Tells the addresses of `--notify` what is new."""

    def __init__(self, urls: Sequence[str]) -> None:
        logging.getLogger("apprise").disabled = True
        self._services = apprise.Apprise(asset=apprise.AppriseAsset(async_mode=False))
        for number, url in enumerate(urls, start=1):
            if not self._services.add(url):
                raise InputError(
                    f"--notify number {number} is no URL that Apprise knows, such as mailto://..., slack://..., "
                    "matrixs://... or jsons://HOST/PATH"
                )

    def tell(self, result: MatrixResult, history_path: Path) -> None:
        """Send the news, if there is any. What could not be sent is news in the next run too."""
        changes, told = result.changes or [], set()
        with suppress(LabError):  # the report says so, and all is told again
            told = history.told(history_path)
        news = [change for change in changes if _is_news(change) and _name(change) not in told]
        if news or result.status is Exit.INCONCLUSIVE:
            versions = [change for change in changes if change.kind is ChangeKind.NEW_VERSION]
            lines = list(dict.fromkeys(map(_line, [*versions, *news])))
            more = [f"and {len(lines) - _MOST_LINES} more"] if len(lines) > _MOST_LINES else []
            report = f"The report is {result.run_dir / 'report.html'}"
            if not self._send(result.headline, "\n".join([*lines[:_MOST_LINES], *more, report])):
                return
        with suppress(LabError):
            history.set_told(
                history_path, (_name(each) for each in changes if each.status is Exit.UNEXPECTED)
            )

    @contextmanager
    def on_error(self) -> Iterator[None]:
        """Say so if the block ends with an error. Someone who interrupts it needs no message."""
        try:
            yield
        except Interrupted:
            raise
        except Exception as error:
            # A mistake in a user's file is quoted in its message, and that file may be a crash's trigger.
            is_safe = isinstance(error, LabError) and not isinstance(error, InputError)
            why = wording.one_line(redacted(str(error))) if is_safe else "Its own output says why."
            self._send("NOT RUN: the nightly run ended with an error", why)
            raise

    def _send(self, title: str, body: str) -> bool:
        is_sent = bool(
            self._services.notify(body, f"batchlab nightly: {title}", body_format=apprise.NotifyFormat.TEXT)
        )
        if not is_sent:
            log.warning("The notification did not reach every address of --notify.")
        return is_sent


def _is_news(change: Change) -> bool:
    return change.status is not Exit.EXPECTED or change.kind is ChangeKind.FIXED


def _name(change: Change) -> str:
    return f"{change.scheduler} {change.spec} {change.kind} {change.id}"


def _line(change: Change) -> str:
    """Return what may be said of a change outside the lab."""
    subject = f"{change.kind}, {change.scheduler} on {redacted(change.spec)}"
    is_a_plain_difference = change.kind is ChangeKind.DIFFERENCE and not may_be_a_crash(
        change.id, change.detail
    )
    if is_a_plain_difference or change.kind is ChangeKind.NEW_VERSION:
        subject += f": {wording.one_line(change.detail, 200)}"
    elif change.kind in (ChangeKind.REGRESSION, ChangeKind.FIXED) and change.case in catalog.names():
        subject += f": {change.case}"
    return f"{subject} [{change.id}]" if change.id else subject
