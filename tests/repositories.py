"""Signed apt and dnf repositories that are repacked from Debian's packages, and a base that stands in for AlmaLinux."""

import hashlib
import io
import os
import re
import shutil
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

from stand_ins import program
from support import ENGINE

from lab.node.files import File
from lab.release import base, host_mirrors
from lab.release.build_container import build_container, build_lock, commit
from lab.runtime.node import run_without_python

MARK = "/usr/share/repacked"
"""The scheduler's main package has this file, which holds the text that a test gave it."""
SLURM = "slurmctld slurmd slurm-client slurm-wlm-basic-plugins"
REST = "slurmrestd slurm-wlm-jwt-plugin"
_AS_THE_HOST = ". /etc/batchlab/host.env"


def run(*command, **options):
    done = subprocess.run([program(command[0]), *map(str, command[1:])], capture_output=True, **options)
    assert done.returncode == 0, done.stderr.decode() + done.stdout.decode()
    return done.stdout


@dataclass
class Signer:
    home: Path

    @classmethod
    def new(cls, home):
        home.mkdir(mode=0o700)
        signer = cls(home)
        signer.gpg("--passphrase", "", "--quick-generate-key", "packager", "rsa2048", "sign", "never")
        return signer

    def gpg(self, *arguments, **options):
        try:
            return run("gpg", "--homedir", self.home, "--batch", "--yes", *arguments, **options)
        finally:
            run("gpgconf", "--homedir", self.home, "--kill", "all")

    @property
    def key(self):
        return self.gpg("--export", "--armor")


def fetched_from(node, folder, target):
    with tarfile.open(fileobj=io.BytesIO(b"".join(node.container.get_archive(folder)))) as tar:
        tar.extractall(target, filter="tar")
    return target / Path(folder).name


def debian_packages(names, folder, suite="trixie"):
    """Download these packages of a suite, and return their files."""
    with build_container(ENGINE, base.ensure_base(ENGINE, f"debian:{suite}"), {}) as node:
        node.put(host_mirrors.build_files())
        run_without_python(
            node.container,
            f"{_AS_THE_HOST}; mkdir /debs && cd /debs && apt-get update && apt-get download {names}",
            timeout=300,
        ).check("apt")
        return sorted(fetched_from(node, "/debs", folder).iterdir())


def deb(folder, name, version, *, of=None, depends="", mark=None, edit=None):
    """Write a package with this name and version into a folder. It has the files of another, or none.

    `edit` returns the new content of each file.
    """
    tree = folder / f"{name}.tree"
    (tree / "DEBIAN").mkdir(parents=True)
    control = f"Package: {name}\nVersion: 0\nArchitecture: all\nMaintainer: A test\nDescription: A test\n"
    if of:
        shutil.rmtree(tree)
        run("dpkg-deb", "--raw-extract", of, tree)
        control = (tree / "DEBIAN/control").read_text()
    control = control.replace(re.search(r"(?m)^Version: (.*)", control)[1], version)
    if depends:
        control = control.replace("\nDepends: ", f"\nDepends: {depends}, ")
    (tree / "DEBIAN/control").write_text(control)
    for file in tree.rglob("*") if edit else ():
        if file.is_file() and not file.is_symlink():
            file.write_bytes(edit(file.read_bytes()))
    if mark:
        (tree / MARK[1:]).parent.mkdir(parents=True, exist_ok=True)
        (tree / MARK[1:]).write_text(mark)
    run("dpkg-deb", "--root-owner-group", "-Zgzip", "-z1", "--build", tree, folder)
    shutil.rmtree(tree)


def index_apt(folder, suite, signer, valid_until=None):
    """Make the packages in folder/pool a repository, laid out as aptly does."""
    architecture = run("dpkg", "--print-architecture").decode().strip()
    (index := folder / "dists" / suite / f"main/binary-{architecture}").mkdir(parents=True, exist_ok=True)
    (index / "Packages").write_bytes(run("apt-ftparchive", "packages", "pool", cwd=folder))
    (folder / "dists" / suite / "InRelease").unlink(missing_ok=True)
    head = f"Codename: {suite}\nComponents: main\nArchitectures: {architecture}\n"
    head += f"Valid-Until: {valid_until}\n" if valid_until else ""
    release = head.encode() + run("apt-ftparchive", "release", folder / "dists" / suite)
    (folder / "dists" / suite / "InRelease").write_bytes(signer.gpg("--clearsign", input=release))


def unpack(packages, root):
    """Put the files of these .deb packages under a folder, without the documentation."""
    for package in packages:
        run("dpkg-deb", "--extract", package, root)
    shutil.rmtree(root / "usr/share", ignore_errors=True)
    for daemon in root.glob("usr/sbin/*-wlm"):  # Debian links to these as alternatives
        daemon.rename(daemon.with_name(daemon.name.removesuffix("-wlm")))


def slurm_prefix(packages, folder):
    """Return a prefix of these .deb packages, laid out and linked as `make install` leaves one."""
    unpack(packages, folder)
    [plugins] = folder.glob("usr/lib/*/slurm-wlm")
    debians = f"/{plugins.relative_to(folder)}".encode()
    # A path within a program must keep its length.
    upstreams = b"/usr" + b"/lib/slurm".rjust(len(debians) - len("/usr"), b"/")
    plugins.rename(folder / "usr/lib/slurm")
    for file in folder.rglob("*"):
        if file.is_file() and not file.is_symlink():
            file.write_bytes(file.read_bytes().replace(debians, upstreams))
    return folder / "usr"


def rpm(folder, name, version, *, of=(), files=None, requires=(), provides=(), scripts=""):
    """Write a package into a folder. It has the files of these .deb packages, and these that are given as text."""
    top = folder / f"{name}.top"
    (root := top / "root").mkdir(parents=True)
    unpack(of, root)
    for path, content in (files or {}).items():
        (root / path[1:]).parent.mkdir(parents=True, exist_ok=True)
        (root / path[1:]).write_bytes(content.encode() if isinstance(content, str) else content)
    listed = "\n".join(f'"/{path.relative_to(root)}"' for path in root.rglob("*") if not path.is_dir())
    listed = listed.replace('"/etc/', '%config(noreplace) "/etc/')
    number, _, release = version.partition("-")
    needs = "".join(f"Requires: {each}\n" for each in requires)
    needs += "".join(f"Provides: {each}\n" for each in provides)
    (top / "spec").write_text(
        f"Name: {name}\nVersion: {number}\nRelease: {release}\nSummary: A test\nLicense: none\nAutoReqProv: no\n{needs}"
        f"%description\nA test\n%install\ncp -a {root}/. %{{buildroot}}\n{scripts}\n%files\n{listed}\n"
    )
    macros = {"_topdir": top, "_rpmdir": folder, "_binary_payload": "w1.gzdio", "_build_id_links": "none"}
    macros |= {
        "__os_install_post": "%{nil}",
        "_build_name_fmt": "%%{NAME}-%%{VERSION}-%%{RELEASE}.%%{ARCH}.rpm",
    }
    run("rpmbuild", "-bb", *(f"--define={key} {value}" for key, value in macros.items()), top / "spec")
    shutil.rmtree(top)


def index_dnf(folder, signer):
    """Sign the packages in a folder, and make them a repository."""
    if signer:
        macros = [
            f"--define=_gpg_path {signer.home}",
            "--define=_gpg_name packager",
            f"--define=__gpg {program('gpg')}",
        ]
        run("rpmsign", "--addsign", *macros, *folder.glob("*.rpm"))
        signer.gpg("--list-keys")  # which ends the agent
    run("createrepo_c", folder)


def repo_file(name, baseurl, key, enabled=1):
    """A repository as Enterprise Linux ships it: a list of mirrors, and a baseurl as a comment. Both lead nowhere."""
    return (
        f"[{name}]\nname={name}\nmirrorlist=http://127.0.0.1:9/mirrorlist\n# baseurl=http://127.0.0.1:9/{baseurl}\n"
        f"gpgcheck=1\nenabled={enabled}\ngpgkey={key}\n"
    )


# The scheduler's libraries stay, since this machine has no rpms of them. So does the compiler.
# `timeout` and `sleep` get the name and the command line that they have with coreutils-single.
_ENTERPRISE_LINUX = """
set -e
export DEBIAN_FRONTEND=noninteractive
printf '#!/bin/sh\\nexit 101\\n' > /usr/sbin/policy-rc.d && chmod +x /usr/sbin/policy-rc.d
apt-get update -qq
apt-get install -qqy --no-install-recommends dnf rpm gcc libc6-dev procps curl munge python3-jwt python3-six {packages}
mkdir /debs && cd /debs && apt-get download {packages} munge findutils
dpkg --purge --force-depends {packages} munge
mkdir -p /etc/dnf/vars /etc/yum.repos.d && echo 9 > /etc/dnf/vars/releasever
rm -rf /usr/bin/{{apt*,dpkg*,find,xargs}} /etc/apt /var/lib/apt /var/cache/apt /etc/batchlab /etc/os-release
printf '%s\\n' ID=almalinux VERSION_ID=9.6 'PRETTY_NAME="AlmaLinux 9 stand-in"' > /etc/os-release
mkdir /usr/libexec/single && cp /usr/bin/{{timeout,sleep}} /usr/libexec/single && rm /usr/bin/{{timeout,sleep}}
script='#!/bin/bash\\nexec -a "%s" /usr/libexec/single/%s "$@"\\n'
printf "$script" /usr/bin/coreutils timeout > /usr/bin/timeout
printf "$script" '/usr/bin/coreutils --coreutils-prog-shebang=sleep /usr/bin/sleep' sleep > /usr/bin/sleep
chmod +x /usr/bin/{{timeout,sleep}}
"""
_BASE_REPOSITORIES = {
    "almalinux-baseos.repo": ("baseos", "almalinux/$releasever/BaseOS/$basearch/os/", 1),
    "almalinux-crb.repo": ("crb", "almalinux/$releasever/CRB/$basearch/os/", 0),
}


def enterprise_linux(signer, folder, packages):
    """Return the tag of a Debian with dnf, and with no apt and no find, as Rocky 8. Also return Debian's packages."""
    script = _ENTERPRISE_LINUX.format(packages=packages)
    cached = f"batchlab/base:dnf-{hashlib.sha256(script.encode()).hexdigest()[:12]}"
    with build_lock(cached):
        if not ENGINE.find_image(cached):
            trixie = base.ensure_base(ENGINE, "debian:trixie")
            with build_container(ENGINE, trixie, {}) as node:
                node.put(host_mirrors.build_files())
                run_without_python(node.container, f"{_AS_THE_HOST}; {script}", timeout=1200).check(
                    "making the stand-in for Enterprise Linux"
                )
                commit(node, cached, {})
    tag = f"batchlab-test/almalinux:9-{os.urandom(4).hex()}"
    with build_container(ENGINE, cached, {}) as node:
        files = {"/etc/pki/key": signer.key}
        for file, (name, baseurl, enabled) in _BASE_REPOSITORIES.items():
            files[f"/etc/yum.repos.d/{file}"] = repo_file(name, baseurl, "file:///etc/pki/key", enabled)
        node.put({path: File(content) for path, content in files.items()})
        commit(node, tag, {})
        return tag, {
            file.name.partition("_")[0]: file for file in fetched_from(node, "/debs", folder).iterdir()
        }


def almalinux_mirror(root, debs, signer, cpu):
    """Fill a mirror of the base's own repositories."""
    baseos, crb = (root / f"almalinux/9/{name}/{cpu}/os" for name in ("BaseOS", "CRB"))
    for name in ("munge", "findutils"):
        rpm(baseos, name, "1-1.el9", of=[debs[name]])
    for name in ("gcc", "binutils", "python3-cryptography", "python3-requests", "python3-six"):
        rpm(baseos, name, "1-1.el9")
    epel = repo_file("epel", "pub/epel/9/Everything/$basearch/", "file:///etc/pki/key")
    rpm(baseos, "bash", "1-1.el9", provides=["/bin/sh"])
    rpm(baseos, "epel-release", "9-1.el9", files={"/etc/yum.repos.d/epel.repo": epel})
    rpm(crb, "only-in-crb", "1-1.el9")
    for folder in (baseos, crb):
        index_dnf(folder, signer)


def slurm_rpms(folder, debs, version, mark, suffix=""):
    """Write Slurm's packages under SchedMD's names, or with OpenHPC's suffix. They need one from CRB."""
    common = f"slurm{suffix}"
    parts = [debs["slurm-client"], debs["slurm-wlm-basic-plugins"]]
    rpm(folder, common, version, of=parts, files={MARK: mark}, requires=["munge", "only-in-crb"])
    for daemon in ("slurmctld", "slurmd"):
        restart = f"%postun -p /bin/sh\nif [ $1 -ge 1 ]; then systemctl try-restart {daemon}.service; fi\n"
        rpm(
            folder,
            f"slurm-{daemon}{suffix}",
            version,
            of=[debs[daemon]],
            requires=[f"{common} = {version}"],
            scripts=restart,
        )
