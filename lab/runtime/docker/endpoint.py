"""Works out which engine the user means, in the order in which the `docker` command does."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lab import settings
from lab.errors import LabError

_DOCKER_SOCKET = Path("/var/run/docker.sock")


@dataclass(frozen=True)
class Endpoint:
    """Says where an engine is, and how to prove who one is to it."""

    address: str
    """It has the form of DOCKER_HOST."""
    certificates: Path | None = None
    """If the engine speaks TLS, the folder that may have ca.pem, cert.pem and key.pem."""
    verifies: bool = True


def resolve() -> Endpoint:
    """Return the engine of DOCKER_HOST, or of the current context, or at Docker's socket, or at one of Podman's."""
    config = settings.docker_folder()
    if address := os.environ.get("DOCKER_HOST"):
        verifies = bool(os.environ.get("DOCKER_TLS_VERIFY"))
        if address.startswith("tcp:") and (verifies or os.environ.get("DOCKER_TLS")):
            return Endpoint(address, Path(os.environ.get("DOCKER_CERT_PATH") or config), verifies)
        return Endpoint(address)
    context = os.environ.get("DOCKER_CONTEXT") or _read(config / "config.json").get("currentContext")
    if context and context != "default":
        return _of_context(config, str(context))
    runtime_folder = os.environ.get("XDG_RUNTIME_DIR") or f"/run/user/{os.getuid()}"
    sockets = [_DOCKER_SOCKET, Path(runtime_folder, "podman/podman.sock"), Path("/run/podman/podman.sock")]
    return Endpoint(f"unix://{next(filter(os.path.exists, sockets), _DOCKER_SOCKET)}")


def _of_context(config: Path, name: str) -> Endpoint:
    key = hashlib.sha256(name.encode()).hexdigest()
    engine = _read(config / "contexts/meta" / key / "meta.json").get("Endpoints", {}).get("docker", {})
    if not (address := engine.get("Host")):
        raise LabError(f"there is no Docker context '{name}'. `docker context ls` lists them.")
    certificates, verifies = config / "contexts/tls" / key / "docker", not engine.get("SkipTLSVerify")
    has_tls = address.startswith("tcp:") and (certificates.is_dir() or not verifies)
    return Endpoint(address, certificates if has_tls else None, verifies)


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes() or b"{}"))
    except (FileNotFoundError, PermissionError):
        return {}
    except (OSError, ValueError, TypeError) as error:
        raise LabError(f"cannot read Docker's {path}: {error}") from error
