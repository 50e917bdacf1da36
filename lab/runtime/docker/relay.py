"""Offers an engine that speaks TLS or ssh at a private Unix socket.

Ansible's connection cannot use TLS, and the Docker SDK's own ssh lacks the timeouts and half-closed connections that a
pool needs. Through a relay, both see an ordinary local engine.
"""

import atexit
import shutil
import socket
import ssl
import subprocess
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from lab.runtime.docker.endpoint import Endpoint

_CHUNK = 256 * 1024
_CONNECT_SECONDS = 20


class Relay:
    """Passes each connection to its socket on to the engine, for as long as this process lives."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint, self._url = endpoint, urlsplit(endpoint.address)
        self._folder = Path(tempfile.mkdtemp(prefix="batchlab-"))
        atexit.register(shutil.rmtree, self._folder, ignore_errors=True)
        self.address = f"unix://{self._folder}/engine"
        self.problem: str | None = None
        """Why the last connection failed."""
        self._listener = socket.create_server(f"{self._folder}/engine", family=socket.AF_UNIX, backlog=256)
        _in_background(self._serve)

    def _serve(self) -> None:
        while True:
            near = self._listener.accept()[0]
            _in_background(self._pass_on, near)

    def _pass_on(self, near: socket.socket) -> None:
        with near:
            try:
                if self._url.scheme == "ssh":
                    self._over_ssh(near)
                else:
                    self._over_tls(near)
            except (OSError, ValueError) as error:
                self.problem = str(error)

    def _over_ssh(self, near: socket.socket) -> None:
        url = self._url
        command = ["ssh", "-T", "-o", "BatchMode=yes", "-o", f"ConnectTimeout={_CONNECT_SECONDS}"]
        command += ["-l", url.username] if url.username else []
        command += ["-p", str(url.port)] if url.port else []
        command += ["--", url.hostname or "", "docker", "system", "dial-stdio"]
        # In a session of its own, ssh outlives Ctrl-C, after which the pools must still be removed.
        ended = subprocess.run(
            command, stdin=near.fileno(), stdout=near.fileno(), stderr=subprocess.PIPE, start_new_session=True
        )
        if ended.returncode:
            self.problem = ended.stderr.decode(errors="replace").strip()

    def _over_tls(self, near: socket.socket) -> None:
        host = self._url.hostname or "localhost"
        context = _tls_context(self._endpoint)
        with socket.create_connection((host, self._url.port or 2376), _CONNECT_SECONDS) as far:
            far.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection = _TlsConnection(far, context, host)
            far.settimeout(None)
            _in_background(connection.send_from, near)
            try:
                connection.receive_into(near)
            finally:
                for end in (near, far):
                    with suppress(OSError):
                        end.shutdown(socket.SHUT_RDWR)


def _in_background(work: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _tls_context(endpoint: Endpoint) -> ssl.SSLContext:
    authority, certificate, key = (
        Path(endpoint.certificates or "", f"{name}.pem") for name in ("ca", "cert", "key")
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if not endpoint.verifies:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    elif authority.exists():
        context.load_verify_locations(authority)
    else:
        context.load_default_certs()
    if certificate.exists():
        context.load_cert_chain(certificate, key)
    return context


class _TlsConnection:
    """A TLS connection that one thread writes to while another reads. An SSLSocket cannot close just one direction."""

    def __init__(self, far: socket.socket, context: ssl.SSLContext, host: str) -> None:
        self._far, self._lock = far, threading.Lock()
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_hostname=host)
        while True:
            with suppress(ssl.SSLWantReadError):
                self._tls.do_handshake()
                return
            far.sendall(self._outgoing.read())
            if not (received := far.recv(_CHUNK)):
                raise ConnectionError("it closed the connection instead of speaking TLS")
            self._incoming.write(received)

    def send_from(self, near: socket.socket) -> None:
        """Send all that comes from a socket, and then say that no more will."""
        with suppress(OSError):
            is_open = True
            while is_open:
                is_open = bool(data := near.recv(_CHUNK))
                with self._lock, suppress(ssl.SSLWantReadError):
                    if is_open:
                        self._tls.write(data)
                    else:
                        self._tls.unwrap()
                with self._lock:
                    encrypted = self._outgoing.read()
                self._far.sendall(encrypted)

    def receive_into(self, near: socket.socket) -> None:
        """Pass on all that the engine sends."""
        is_open = True
        while is_open and (received := self._far.recv(_CHUNK)):
            pieces, is_open = [], False
            with self._lock, suppress(ssl.SSLZeroReturnError):
                self._incoming.write(received)
                try:
                    while piece := self._tls.read(_CHUNK):
                        pieces.append(piece)
                except ssl.SSLWantReadError:
                    is_open = True
            near.sendall(b"".join(pieces))
