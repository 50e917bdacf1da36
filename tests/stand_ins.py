"""Engines and a registry of the tests' own, all on loopback or in a temporary folder. None changes the host."""

import getpass
import hashlib
import json
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
from support import COMMAND, ROOT, finish

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def program(name):
    if not (path := shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip(f"{name} is not installed")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(address, *command):
    """Run a server until the block ends. It is to listen on this port of loopback, or on this path."""
    family, target = (
        (socket.AF_INET, ("127.0.0.1", address))
        if isinstance(address, int)
        else (socket.AF_UNIX, str(address))
    )
    with tempfile.TemporaryFile("w+") as log, subprocess.Popen(command, stdout=log, stderr=log) as server:
        try:
            for _ in range(600):
                with socket.socket(family) as probe:
                    if probe.connect_ex(target) == 0:
                        break
                assert server.poll() is None, (log.seek(0), log.read())[1]
                time.sleep(0.1)
            yield server
        finally:
            server.terminate()


@contextmanager
def registry(folder):
    """Yield the host and port of Debian's docker-registry."""
    port = free_port()
    config = {"version": 0.1, "storage": {"filesystem": {"rootdirectory": str(folder / "registry")}}}
    (folder / "registry.yml").write_text(json.dumps(config | {"http": {"addr": f"127.0.0.1:{port}"}}))
    with serving(port, program("docker-registry"), "serve", folder / "registry.yml"):
        yield f"127.0.0.1:{port}"


def context(folder, address):
    """Return the variables that choose a Docker context with this address, as `docker context use` would."""
    (meta := folder / "contexts/meta" / hashlib.sha256(b"far").hexdigest()).mkdir(parents=True)
    (meta / "meta.json").write_text(json.dumps({"Name": "far", "Endpoints": {"docker": {"Host": address}}}))
    (folder / "config.json").write_text('{"currentContext": "far"}')
    return {"DOCKER_HOST": "", "DOCKER_CONTEXT": "", "DOCKER_CONFIG": str(folder)}


@contextmanager
def tls(folder, engine_socket):
    """Yield a context that leads to the engine over TLS, with one certificate for both sides."""
    port = free_port()
    (keys := folder / "contexts/tls" / hashlib.sha256(b"far").hexdigest() / "docker").mkdir(parents=True)
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=lab -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        ["openssl", *request.split(), "-keyout", "key.pem", "-out", "cert.pem"], cwd=keys, check=True, **QUIET
    )
    shutil.copy(keys / "cert.pem", keys / "ca.pem")
    listen = f"OPENSSL-LISTEN:{port},bind=127.0.0.1,fork,backlog=128,nodelay"
    files = f"cert={keys}/cert.pem,key={keys}/key.pem,cafile={keys}/ca.pem"
    with serving(port, program("socat"), "-t600", f"{listen},{files}", f"UNIX-CONNECT:{engine_socket}"):
        yield context(folder, f"tcp://127.0.0.1:{port}")


@contextmanager
def ssh(folder, engine_socket):
    """Yield the variables that lead to the engine through an ssh server on loopback."""
    port = free_port()
    subprocess.run([program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", folder / "key"], check=True)
    (folder / "ssh").write_text(
        f"#!/bin/sh\nexec {program('ssh')} -F /dev/null -i {folder}/key -o StrictHostKeyChecking=no "
        f'-o UserKnownHostsFile={folder}/known "$@"\n'
    )
    (folder / "ssh").chmod(0o755)
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)
    options = [
        f"ListenAddress=127.0.0.1:{port}",
        f"HostKey={folder}/key",
        f"AuthorizedKeysFile={folder}/key.pub",
    ]
    options += [
        "StrictModes=no",
        "PidFile=none",
        "MaxStartups=100",
        f"SetEnv=DOCKER_HOST=unix://{engine_socket}",
    ]
    with serving(port, program("sshd"), "-D", "-f", "/dev/null", *(f"-o{option}" for option in options)):
        yield {
            "DOCKER_HOST": f"ssh://{getpass.getuser()}@127.0.0.1:{port}",
            "PATH": f"{folder}:{os.environ['PATH']}",
        }


_UID = 61500
# Root gets an ordinary user that exists only in a mount namespace. An empty /run also hides Docker's socket from it.
# To that user the machine seems to run systemd.
_AS_A_NEW_USER = """
set -e
cp --dereference /etc/resolv.conf {folder}/resolv.conf
resolver=$(readlink -f /etc/resolv.conf)
mount -t tmpfs -o mode=755 none /run
[ -e "$resolver" ] || install -D -m 644 {folder}/resolv.conf "$resolver"
mkdir -p /run/systemd/system
for file in passwd subuid subgid; do mount --bind {folder}/$file /etc/$file; done
mount -t tmpfs -o mode=755 none /dev/net && mknod -m 666 /dev/net/tun c 10 200
mkdir /run/root && mount --rbind /root /run/root && mount -t tmpfs -o mode=755 none /root
for path in {needed}; do
    case $path in /root/*) mkdir -p "$path" && mount --rbind "/run$path" "$path" ;; esac
done
[ -z "{disk}" ] || mount -t tmpfs -o size={disk},uid={uid},mode=700 none {folder}/home/storage
exec setpriv --reuid {uid} --regid {uid} --clear-groups "$@"
"""


@dataclass
class Podman:
    """A rootless Podman with nothing in it, and its user."""

    home: Path
    as_user: list

    @property
    def socket(self):
        return self.home / "run/podman/podman.sock"

    def batchlab(self, *arguments, **environment):
        return self.run(*COMMAND, *arguments, **environment)

    def run(self, *arguments, **environment):
        variables = [f"{name}={value}" for name, value in environment.items()]
        command = [*self.as_user, *variables, *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return finish(subprocess.Popen(command, text=True, cwd=self.home, **pipes))


def documented_service():
    """The manual's commands that start Podman where the user has no session."""
    return re.search(r"(?s)```sh\n(.*?podman system service.*?)```", (ROOT / "docs/engines.md").read_text())[
        1
    ]


@contextmanager
def rootless_podman(hub=None, subordinate_ids=True, disk=None, service=None):
    """Yield a Podman that runs as an ordinary user with low limits and no session, as in a batch job.

    It takes the registry `hub` for Docker Hub. `disk` is the size of its storage, if that is to be small. `service` is
    the shell code that starts it, if that is not to be the manual's.
    """
    podman, folder = program("podman"), Path(tempfile.mkdtemp(prefix="podman-"))
    home, switch = folder / "home", []
    (config := home / ".config/containers").mkdir(parents=True)
    for name in ("run/podman", "storage", "bin"):
        (home / name).mkdir(parents=True)
    (home / "bin/systemd-run").write_text("#!/bin/sh\necho Failed to connect to bus >&2\nexit 1\n")
    (home / "bin/systemd-run").chmod(0o755)
    # crun refuses a host that mixes both versions of cgroups, and no systemd runs for this user.
    (config / "containers.conf").write_text(
        '[engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"\nevents_logger = "file"\n'
        '[network]\nnetwork_backend = "netavark"\n'
    )
    (config / "storage.conf").write_text(
        f'[storage]\ndriver = "overlay"\nrunroot = "{home}/run/containers"\ngraphroot = "{home}/storage"\n'
        f'[storage.options.overlay]\nignore_chown_errors = "{str(not subordinate_ids).lower()}"\n'
    )
    if hub:
        (config / "registries.conf").write_text(
            f'[[registry]]\nprefix = "docker.io"\nlocation = "{hub}"\ninsecure = true\n'
        )
    if os.geteuid() == 0:
        (folder / "passwd").write_text(
            f"{Path('/etc/passwd').read_text()}ordinary:x:{_UID}:{_UID}::{home}:/bin/sh\n"
        )
        for name in ("subuid", "subgid"):
            (folder / name).write_text("ordinary:3000000:65536\n" if subordinate_ids else "")
        subprocess.run(["chown", "-R", f"{_UID}:{_UID}", folder], check=True)
        needed = shlex.join([sys.base_prefix, sys.prefix, str(ROOT)])
        switch = [
            "unshare",
            "--mount",
            "sh",
            "-c",
            _AS_A_NEW_USER.format(folder=folder, uid=_UID, needed=needed, disk=disk or ""),
            "sh",
        ]
    kept = [
        f"{name}={value}"
        for name, value in os.environ.items()
        if name.upper().endswith(("_PROXY", "PYTHONPATH"))
    ]
    variables = [
        f"HOME={home}",
        f"XDG_RUNTIME_DIR={home}/run",
        f"PATH={home}/bin:/usr/bin:/usr/sbin",
        "LANG=C.UTF-8",
        *kept,
    ]
    limits = ["prlimit", "--nproc=4000", "--nofile=8192", "--core=0"]
    found = Podman(home, [*limits, *switch, "env", "-i", "-C", str(home), *variables, "BATCHLAB_OFFLINE=1"])
    try:
        with serving(found.socket, *found.as_user, "sh", "-c", service or documented_service()):
            yield found
    finally:
        subprocess.run([*found.as_user, podman, "rm", "--all", "--force", "--time=0"], **QUIET)
        subprocess.run([*found.as_user, podman, "unshare", "rm", "-rf", home / "storage"], **QUIET)
        with suppress(OSError):  # the process that keeps the user namespace alive
            os.kill(int((home / "run/libpod/tmp/pause.pid").read_text()), signal.SIGKILL)
        shutil.rmtree(folder, ignore_errors=True)
