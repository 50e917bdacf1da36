"""Reads the host's apt mirror, proxy and certificates, so that image builds reach packages as the host does."""

import os
import re
import shlex
import shutil
import ssl
import subprocess
from pathlib import Path

from lab import settings
from lab.runtime.files import File

# The playbook deletes these before the image is saved, since a proxy's address may hold a password.
_APT_CONF = "/etc/apt/apt.conf.d/99batchlab-host"
_CA_BUNDLE = "/etc/batchlab/host-ca.pem"
_PROXIES = "/etc/batchlab/host.env"

_TRANSPORT_SETTING = re.compile(
    r"Acquire::(Check-Valid-Until|Check-Date|Retries|ForceIPv[46]|https?::)", re.I
)
_NAMES_HOST_FILE = re.compile(r"Auto-?Detect|CaInfo|CaPath|SslCert|SslKey", re.I)


def _output_lines(*command: str) -> list[str]:
    if not shutil.which(command[0]):
        return []
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()


def mirror(distro: str) -> str | None:
    """Return the mirror from which the host installs `distro`'s packages, if it has one."""
    if chosen := settings.mirror(distro):
        return chosen
    # Without --no-release-info, apt lists only the sources that `apt-get update` has already fetched.
    targets = _output_lines(
        "apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE)"
    )
    verified = _output_lines(
        "apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE)", f"Label: {distro.title()}"
    )
    by_name = [line for line in targets if re.search(rf"/{distro}/? ", line)]
    for line in verified + by_name:
        uri, _, suite = line.partition(" ")
        if "-" not in suite and (url := _first_of_list(uri)).startswith("http"):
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


def proxy_environment() -> dict[str, str]:
    """Return the host's proxy variables, from its environment or else from its apt settings."""
    from_apt = {key.lower(): value for key, value in _transport_settings().items()}
    found = {
        f"{scheme}_proxy": os.environ.get(f"{scheme}_proxy")
        or os.environ.get(f"{scheme.upper()}_PROXY")
        or from_apt.get(f"acquire::{scheme}::proxy")
        for scheme in ("http", "https", "no")
    }
    return {name: value for name, value in found.items() if value and value != "DIRECT"}


def build_files() -> dict[str, File]:
    """Return the files that give a build container the host's way of reaching its mirror."""
    options = _transport_settings()
    exports = (f"export {name}={shlex.quote(value)}\n" for name, value in proxy_environment().items())
    files = {_PROXIES: File("".join(exports))}
    if bundle := ssl.get_default_verify_paths().cafile:
        files[_CA_BUNDLE] = File(Path(bundle).read_bytes())
        options["Acquire::https::CaInfo"] = _CA_BUNDLE
    files[_APT_CONF] = File("".join(f'{key} "{value}";\n' for key, value in options.items()))
    return files
