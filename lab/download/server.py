"""Fetches from a download site, with retries, progress, checksums and a cache."""

import hashlib
import logging
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from lab import interrupt, settings
from lab.errors import InputError, LabError

if TYPE_CHECKING:
    import httpx

log = logging.getLogger(__name__)

T = TypeVar("T")

_ATTEMPTS = 3


class TransientError(LabError):
    """A request failed in a way that another try may cure."""


@dataclass(frozen=True)
class DownloadServer:
    """A download server is a vendor's site, or the mirror that an environment variable names."""

    vendor: str
    variable: str | None = "BATCHLAB_DOWNLOAD_SITE"
    """It is None for an address that the user has typed, which is contacted even offline."""

    @property
    def mirror(self) -> str | None:
        """Return the address that replaces the vendor's, if one is set."""
        return os.environ.get(self.variable or "", "").rstrip("/").removesuffix("/tarball") or None

    @property
    def url(self) -> str:
        """Return the address under which all of the site's folders lie."""
        return self.mirror or self.vendor.rstrip("/")

    @property
    def name(self) -> str:
        """Return the address as messages show it, without any password that it holds."""
        scheme, separator, rest = self.url.partition("://")
        return f"{scheme}{separator}{rest.rpartition('@')[2]}"

    def text(self, path: str, *, lasting: bool = False) -> str | None:
        """Return a page's text, or None if the site has no such page.

        A `lasting` page is remembered, for when the site is out of reach.
        """
        remembered = (
            settings.cache_dir("downloads")
            / f"{hashlib.sha256(f'{self.url}/{path}'.encode()).hexdigest()}.txt"
        )
        try:
            text = self._fetch(path, lambda response: response.read().decode(errors="replace"))
        except LabError:
            if lasting and remembered.exists():
                return remembered.read_text(encoding="utf-8")
            raise
        if lasting and text:
            remembered.write_text(text, encoding="utf-8")
        return text

    def content(self, path: str) -> bytes | None:
        """Return a small file's content, or None if the site has no such file."""
        return self._fetch(path, lambda response: response.read())

    def download(self, path: str, sha256: str) -> Path:
        """Return the cached file with this checksum, after downloading it if need be."""
        target = settings.cache_dir("downloads") / sha256 / Path(path).name
        if not target.exists():
            log.info("Downloading %s", target.name)
            if self._fetch(path, lambda response: _save(response, target, sha256)) is None:
                raise LabError(f"{self.name} lists {path}, but does not have it")
        return target

    def _fetch(self, path: str, consume: Callable[["httpx.Response"], T]) -> T | None:
        import httpx  # it takes a tenth of a second, and most commands download nothing

        if settings.offline() and self.variable and not self.mirror:
            raise LabError(
                f"BATCHLAB_OFFLINE forbids contacting {self.name}; {self.variable} can name a mirror"
            )

        @retry(
            retry=retry_if_exception_type(TransientError),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=wait_exponential(0.5),
            before_sleep=lambda state: log.info(
                "Trying again: %s", state.outcome and state.outcome.exception()
            ),
            reraise=True,
        )
        def attempt() -> T | None:
            # The checksum is of the file as it is, so no server may pack or unpack it on the way.
            plain = {"Accept-Encoding": "identity"}
            try:
                with httpx.stream(
                    "GET", f"{self.url}/{path}", headers=plain, follow_redirects=True, timeout=30
                ) as response:
                    if response.status_code in (403, 404, 410):  # object stores say 403 for what they lack
                        return None
                    if response.is_error:
                        raise TransientError(f"{self.name} answered {response.status_code} for {path}")
                    return consume(response)
            except (httpx.UnsupportedProtocol, httpx.InvalidURL) as error:
                raise InputError(
                    f"the download site '{self.name}' is not an http or https address"
                ) from error
            except (httpx.RemoteProtocolError, httpx.ReadError) as error:
                raise TransientError(f"the download of {path} was cut off ({error})") from error
            except httpx.HTTPError as error:
                raise TransientError(f"cannot reach {self.name}: {error}") from error

        return interrupt.blocking(attempt)


def _save(response: "httpx.Response", target: Path, sha256: str) -> Path:
    """Write the response to `target`. The file gets its name in the cache only once its checksum is right."""
    digest, total = hashlib.sha256(), int(response.headers.get("Content-Length", 0))
    with tempfile.TemporaryDirectory(dir=target.parent.parent) as scratch:
        draft = Path(scratch, target.name)
        with draft.open("wb") as file:
            for chunk in response.iter_raw(2**20):
                digest.update(chunk)
                file.write(chunk)
                log.debug("%d of %s MiB", file.tell() >> 20, total >> 20 or "?")
        if digest.hexdigest() != sha256:
            raise TransientError(
                f"wrong checksum for {target.name}: the site publishes {sha256}, but sent {digest.hexdigest()}"
            )
        target.parent.mkdir(exist_ok=True)
        return draft.replace(target)
