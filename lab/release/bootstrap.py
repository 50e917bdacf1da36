"""Makes a base image without a registry: debootstrap's first stage runs on the host, its second in a container."""

import logging
import os
import shutil
import signal
import subprocess
import tempfile
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from lab import interrupt
from lab.errors import InputError, LabError
from lab.release import host_mirrors
from lab.release.build_container import build_container, commit
from lab.release.platforms import UBUNTU_SUITES
from lab.runtime.labels import LABEL
from lab.runtime.node import run_without_python
from lab.runtime.protocol import Runtime

log = logging.getLogger(__name__)

# debootstrap's generic recipes, for suites newer than the host's copy of it.
_RECIPES = {"debian": "sid", "ubuntu": "gutsy"}
_COMPONENTS = {"debian": "main", "ubuntu": "main,universe"}
_KEYRINGS = Path("/usr/share/keyrings")
_KEYRING_PACKAGES = {"debian": "debian-archive-keyring", "ubuntu": "ubuntu-keyring"}

# One script, so that fakeroot's idea of file ownership lasts until the tree is packed.
_FIRST_STAGE = """
    debootstrap --foreign --variant=minbase --force-check-gpg "$@"
    mkdir -p root/etc/dpkg/dpkg.cfg.d
    printf '%s\\n' force-unsafe-io 'path-exclude=/usr/share/doc/*' 'path-exclude=/usr/share/locale/*/*' \\
        > root/etc/dpkg/dpkg.cfg.d/batchlab
    # If passwd and group are missing, Podman creates them without an entry for root.
    for file in passwd group; do cp root/usr/share/base-passwd/$file.master root/etc/$file; done
    tar -C root -cf root.tar .
"""
# Told that it is in lxc, debootstrap makes no device nodes, which this container could not use.
_SECOND_STAGE = (
    "container=lxc /debootstrap/debootstrap --second-stage && rm -rf /var/cache/apt/archives/*.deb"
)


def bootstrap(runtime: Runtime, distro: str, suite: str, tag: str) -> None:
    """Build a minimal image of a Debian or Ubuntu suite from the host's mirror, and give it this tag."""
    mirror = host_mirrors.mirror(distro) if distro in _RECIPES else None
    if not mirror:
        hint = f", or set BATCHLAB_{distro.upper()}_MIRROR" if distro in _RECIPES else ""
        raise LabError(
            f"the base image {distro}:{suite} is not on the engine, no registry is in reach, and this "
            f"host has no {distro} mirror to bootstrap it from. Bring the image with `docker load`{hint}."
        )
    log.info("Bootstrapping %s:%s from the host's mirror", distro, suite)
    with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
        tarball = _first_stage(Path(scratch), distro, UBUNTU_SUITES.get(suite, suite), mirror)
        log.debug("Importing the unpacked tree")
        seed = interrupt.blocking(lambda: runtime.import_image(tarball, {LABEL: "1"}))
    try:
        with build_container(runtime, seed, {}) as node:
            run_without_python(node.container, _SECOND_STAGE, 1800).check("debootstrap's second stage")
            commit(node, tag, {})
    except BaseException:
        with suppress(LabError):
            runtime.remove_image(seed)
        raise


def _first_stage(scratch: Path, distro: str, suite: str, mirror: str) -> Path:
    environment = os.environ | host_mirrors.proxy_environment() | {"container": "lxc", "LC_ALL": "C"}
    environment["PATH"] += f":/usr/sbin:/sbin:{scratch}/tools/usr/sbin"
    recipes = Path("/usr/share/debootstrap")
    if not shutil.which("debootstrap", path=environment["PATH"]):
        recipes = fetch_tool(scratch, "debootstrap") / "usr/share/debootstrap"
        environment["DEBOOTSTRAP_DIR"] = str(recipes)
    recipe = suite if (recipes / "scripts" / suite).exists() else _RECIPES[distro]
    options = [f"--components={_COMPONENTS[distro]}", f"--keyring={_keyring(scratch, distro)}"]
    arguments = [*options, suite, "root", mirror, recipe]
    try:
        _run([*_as_root(scratch), "sh", "-ec", _FIRST_STAGE, "sh", *arguments], scratch, environment)
    except LabError as error:
        if "Failed getting release file" in str(error) and _has_unstable(
            distro, mirror, scratch, environment
        ):
            raise InputError(f"unknown release {distro}:{suite}: the mirror has no such suite") from error
        raise
    return scratch / "root.tar"


def _keyring(scratch: Path, distro: str) -> Path:
    """Return a file with the distribution's keys, also the retired ones that a suite past its end of life has."""
    folder = _KEYRINGS
    if not (folder / f"{distro}-archive-keyring.gpg").exists():
        folder = fetch_tool(scratch, _KEYRING_PACKAGES[distro]) / folder.relative_to("/")
    files = (folder / f"{distro}-archive-{name}.gpg" for name in ("keyring", "removed-keys"))
    (scratch / "keyring.gpg").write_bytes(b"".join(file.read_bytes() for file in files if file.exists()))
    return scratch / "keyring.gpg"


def _has_unstable(distro: str, mirror: str, scratch: Path, environment: Mapping[str, str]) -> bool:
    """Return whether the mirror has its development suite. This tells a mistyped suite from a mirror that is down."""
    suite = "sid" if distro == "debian" else "devel"
    probe = ["wget", "-qO/dev/null", "--tries=1", "--timeout=10", f"{mirror}/dists/{suite}/InRelease"]
    return subprocess.run(probe, cwd=scratch, env=environment, check=False).returncode == 0


def _as_root(scratch: Path) -> list[str]:
    if os.geteuid() == 0:
        return []
    if shutil.which("fakeroot"):
        return ["fakeroot"]
    tools = fetch_tool(scratch, "fakeroot", "libfakeroot")
    library = next(tools.rglob("libfakeroot-sysv.so"))
    return [f"{tools}/usr/bin/fakeroot-sysv", "-l", str(library), "-f", f"{tools}/usr/bin/faked-sysv", "--"]


def fetch_tool(scratch: Path, *packages: str) -> Path:
    """Unpack packages from the host's mirror, and return their folder. Nothing is installed on the host."""
    if not shutil.which("apt-get"):
        raise LabError(f"bootstrapping a base image needs {packages[0]}. Install it, and try again.")
    log.debug("Fetching %s", packages[0])
    # Package lists of our own: the host's may be empty or stale, and only root may refresh them.
    (scratch / "lists/partial").mkdir(parents=True, exist_ok=True)
    apt = ["apt-get", "-qq", f"-oDir::State::Lists={scratch}/lists", f"-oDir::Cache={scratch}"]
    with suppress(LabError):  # one broken third-party source must not stop the download
        _run([*apt, "update"], scratch, os.environ)
    _run([*apt, "download", *packages], scratch, os.environ)
    for package in scratch.glob("*.deb"):
        _run(["dpkg-deb", "-x", package.name, "tools"], scratch, os.environ)
    return scratch / "tools"


def _run(command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> None:
    last: deque[str] = deque(maxlen=5)
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        start_new_session=True,
    ) as process:

        def relay() -> None:
            for line in process.stdout or ():
                last.append(line.strip())
                log.debug("%s", last[-1])

        try:
            interrupt.blocking(relay)
        except KeyboardInterrupt:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    if process.returncode:
        raise LabError("could not bootstrap the base image:\n  " + "\n  ".join(last))
