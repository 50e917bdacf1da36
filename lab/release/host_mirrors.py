"""Reads the host's mirrors, proxy and certificates, so that image builds reach packages as the host does."""

import json
import os
import re
import shlex
import shutil
import ssl
import subprocess
from functools import cache
from pathlib import Path

from lab import settings
from lab.download.server import DownloadServer
from lab.node.files import File

# The playbook deletes these before the image is saved, since a proxy's address may hold a password.
_APT_CONF = "/etc/apt/apt.conf.d/99batchlab-host"
_CA_BUNDLE = "/etc/batchlab/host-ca.pem"
_VARIABLES = "/etc/batchlab/host.env"
_RPM_ARCHIVES = ("almalinux", "rockylinux", "epel", "openhpc")

_TRANSPORT_SETTING = re.compile(
    r"Acquire::(Check-Valid-Until|Check-Date|Retries|ForceIPv[46]|https?::)", re.I
)
_NAMES_HOST_FILE = re.compile(r"Auto-?Detect|CaInfo|CaPath|SslCert|SslKey", re.I)


@cache
def _output_lines(*command: str) -> list[str]:
    if not shutil.which(command[0]):
        return []
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()


def mirror(distro: str) -> str | None:
    """Return the mirror from which the host installs `distro`'s packages, if it has one."""
    return settings.mirror(distro) or _from_apt(distro)


def _debian_security_mirror() -> str | None:
    if chosen := settings.mirror("debian_security"):
        return chosen
    # By convention it lies beside the main archive.
    main = mirror("debian")
    own = None if settings.mirror("debian") else _from_apt("debian-security")
    return own or (f"{main.rstrip('/')}-security" if main else None)


def _from_apt(archive: str) -> str | None:
    # Each call takes a second or two. Without --no-release-info, apt lists only the sources that it has fetched.
    listing = ("apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE) $(LABEL)")
    verified = [line for line in _output_lines(*listing) if line.lower().split()[2:] == [archive]]
    by_name = [
        line for line in _output_lines(*listing, "--no-release-info") if re.search(rf"/{archive}/? ", line)
    ]
    for line in verified + by_name:
        uri, suite, *_ = line.split(" ")
        if ("-" in suite) == ("-" in archive) and (url := _first_of_list(uri)).startswith("http"):
            return url.rstrip("/")
    return None


def _first_of_list(uri: str) -> str:
    """Return the mirror that a URI means. Cloud images name a file of mirrors in place of a mirror."""
    if not uri.startswith("mirror+file:"):
        return uri
    listed = Path(uri.removeprefix("mirror+file:").rstrip("/")).read_text()
    return next((word for word in listed.split() if word.startswith("http")), uri)


def _transport_settings() -> dict[str, str]:
    pairs = (
        line.partition(" ") for line in _output_lines("apt-config", "dump", "--format", "%f %v%n", "Acquire")
    )
    return {
        key: value
        for key, _, value in pairs
        if value and _TRANSPORT_SETTING.match(key) and not _NAMES_HOST_FILE.search(key)
    }


def _dockers_proxies() -> dict[str, str]:
    try:
        return dict(json.loads((settings.docker_folder() / "config.json").read_bytes())["proxies"]["default"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def proxy_environment() -> dict[str, str]:
    """Return the host's proxy variables, from its environment, or else from its apt's or its Docker's settings."""
    from_apt = {key.lower(): value for key, value in _transport_settings().items()}
    found = {
        f"{scheme}_proxy": os.environ.get(f"{scheme}_proxy")
        or os.environ.get(f"{scheme.upper()}_PROXY")
        or from_apt.get(f"acquire::{scheme}::proxy")
        or _dockers_proxies().get(f"{scheme}Proxy")
        for scheme in ("http", "https", "no")
    }
    return {name: value for name, value in found.items() if value and value != "DIRECT"}


def build_files() -> dict[str, File]:
    """Return the files that give a build container the host's way of reaching its mirror."""
    options = _transport_settings()
    variables = proxy_environment() | {
        "OFFLINE": "1" if settings.offline() else None,
        "DEBIAN_MIRROR": mirror("debian"),
        "DEBIAN_SECURITY_MIRROR": _debian_security_mirror(),
        "UBUNTU_MIRROR": mirror("ubuntu"),
        "DOWNLOAD_SITE": DownloadServer("").mirror,
        **{f"{name.upper()}_MIRROR": settings.mirror(name) for name in _RPM_ARCHIVES},
    }
    exports = (
        f"export {name}={shlex.quote(value.rstrip('/'))}\n" for name, value in variables.items() if value
    )
    files = {_VARIABLES: File("".join(exports))}
    if bundle := ssl.get_default_verify_paths().cafile:
        files[_CA_BUNDLE] = File(Path(bundle).read_bytes())
        options["Acquire::https::CaInfo"] = _CA_BUNDLE
    files[_APT_CONF] = File("".join(f'{key} "{value}";\n' for key, value in options.items()))
    return files
