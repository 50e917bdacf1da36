"""The connection to the container engine, and its errors in plain words."""

import io
import os
import socket
import tarfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

import docker
from docker.errors import APIError, DockerException
from requests import RequestException
from urllib3.exceptions import HTTPError

from lab.errors import LabError
from lab.schedulers.protocol import File

# On every image, container and network that batchlab makes. Clean-up goes by labels alone.
LABEL = "batchlab"

ENGINE_ERRORS = (DockerException, RequestException, HTTPError)


def address() -> str:
    return os.environ.get("DOCKER_HOST") or "unix:///var/run/docker.sock"


@cache
def client() -> docker.DockerClient:
    try:
        return docker.from_env(timeout=120, max_pool_size=256)
    except ENGINE_ERRORS as error:
        if "Permission denied" in str(error):
            raise LabError(
                f"no permission to use the Docker engine at {address()}. "
                "Run `sudo usermod -aG docker $USER`, then log in again."
            ) from error
        raise LabError(
            f"no Docker engine answers at {address()}. "
            "Start one (`sudo systemctl start docker`), or point DOCKER_HOST at one."
        ) from error


@cache
def is_podman() -> bool:
    return "Podman" in str(client().version().get("Components"))


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Report the engine's errors as LabErrors that say what was being done."""
    try:
        yield
    except APIError as error:
        reason = str(error.explanation or error)
        if "address pool" in reason:
            reason = "the engine has no free network addresses. Free some with `batchlab clean`."
        raise LabError(f"could not {doing}: {reason}") from error
    except ENGINE_ERRORS as error:
        raise LabError(f"could not {doing}: lost the connection to the engine at {address()}") from error


def two_way(execution: str, *, tty: bool = False) -> tuple[Any, socket.socket]:
    """Start an exec. Returns the SDK's stream, which must be kept alive, and the socket under it."""
    stream: Any = client().api.exec_start(execution, tty=tty, socket=True)
    return stream, getattr(stream, "_sock", stream)


def archive(files: Mapping[str, File]) -> bytes:
    """Files by absolute path, as the tar that the engine unpacks at /."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        for path, file in files.items():
            data = file.content.encode() if isinstance(file.content, str) else file.content
            entry = tarfile.TarInfo(path.lstrip("/"))
            entry.size, entry.mode, entry.mtime = len(data), file.mode, int(time.time())
            entry.uid = entry.gid = file.uid
            tar.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()
