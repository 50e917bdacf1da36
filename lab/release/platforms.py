"""Tells which base image, and which CPU, a build is for."""

import re
from collections.abc import Sequence

from lab.errors import InputError
from lab.schedulers.builds import USUAL_APT_BASE

# HTCondor's names for platforms, in the order in which the lab prefers them. Debian comes first because it
# can be bootstrapped with no registry.
BASES = {
    "Debian12": "debian:bookworm",
    "Debian13": "debian:trixie",
    "Ubuntu22": "ubuntu:22.04",
    "Ubuntu24": "ubuntu:24.04",
    "Ubuntu26": "ubuntu:26.04",
    "Debian11": "debian:bullseye",
    "AlmaLinux9": "almalinux:9",
    "AlmaLinux8": "almalinux:8",
    "AlmaLinux10": "almalinux:10",
    "Ubuntu20": "ubuntu:20.04",
    "Rocky8": "almalinux:8",
    "Ubuntu18": "ubuntu:18.04",
}
LARGEST_PROGRAM = 512 * 2**20

# Clues in file names, package metadata and binaries, the most telling first.
_CLUES = [
    *((re.sub(r"(\d+)$", r"_?\1(?!\\d)", name), base) for name, base in BASES.items()),
    (r"CondorPlatform: \w+-Debian_ ", "debian:sid"),  # sid has no number
    *((rf"[.]el{major}[._]|(Rocky|RedHat|CentOS)_?{major}", f"almalinux:{major}") for major in (8, 9, 10)),
    *((rf"[+~]ubu(ntu)?{year}|ubuntu\d~{year}\.04", f"ubuntu:{year}.04") for year in (20, 22, 24, 26)),
    (r"-3\d\d+\.ohpc\.", "almalinux:9"),  # OpenHPC's rpms begin their release with its series, since 3
    (r"-4\d\d+\.ohpc\.", "almalinux:10"),
    (r"\.ohpc\.2\.", "almalinux:8"),
    (r"[.]amzn2023[._]", "amazonlinux:2023"),
    (r"GCC: \(GNU\) 8\.[\d. ]+\(Red Hat", "almalinux:8"),
    (r"GCC: \(GNU\) [\d. ]+\(Red Hat|\.rpm$", "almalinux:9"),
    (r"[+~]deb13", "debian:trixie"),
    (r"[+~]deb12", "debian:bookworm"),
    (r"[+~]deb11", "debian:bullseye"),
    # Ubuntu's dpkg-deb has packed with zstd since 21.10, and Debian's does not. SchedMD's packages have no other mark.
    (r"^control.tar.zst .*(libc6 \(>= 2\.[4-9]\d|libhdf5-3\d\d)", "ubuntu:26.04"),
    (r"^control.tar.zst .*(libc6 \(>= 2\.3[6-9]|\dt64\b)", "ubuntu:24.04"),
    (r"^control.tar.zst .*libc6 ", "ubuntu:22.04"),
    # A build runs on any base whose libraries are at least as new as those that it asks for.
    (r"(GLIBC_|libc6 \(>= )2\.(4[2-9]|[5-9]\d)|GCC: \(Debian 1[5-9]", "debian:sid"),
    (r"(GLIBC_|libc6 \(>= )2\.(3[7-9]|4[01])|\dt64\b|GCC: \(Debian 1[34]", "debian:trixie"),
    (r"libcrypto\.so\.1\.1|libssl1\.1|GCC: \(Debian 10", "debian:bullseye"),
]

# The tags in the names of rpms for distributions that have no dnf.
_WITHOUT_DNF = {
    r"el[67]": "Enterprise Linux 7 or older",
    r"amzn2": "Amazon Linux 2",
    r"leap\d+|sles?\d+(sp\d+)?": "SUSE",
}

_ENTERPRISE_LINUX = re.compile(r"(?:alma|rocky|oracle)(?:linux)?|centos|rhel|ubi")
UBUNTU_SUITES = {
    "16.04": "xenial",
    "18.04": "bionic",
    "20.04": "focal",
    "22.04": "jammy",
    "24.04": "noble",
    "26.04": "resolute",
}
_CODE_NAMES = {
    "debian:11": "debian:bullseye",
    "debian:12": "debian:bookworm",
    "debian:13": "debian:trixie",
    **{f"ubuntu:{suite}": f"ubuntu:{version}" for version, suite in UBUNTU_SUITES.items()},
}

_ELF_MACHINES = {
    3: "i386",
    21: "ppc64le",
    22: "s390x",
    40: "arm",
    62: "x86_64",
    183: "aarch64",
    243: "riscv64",
}


def base_for(evidence: Sequence[bytes]) -> str:
    """Return the base image that a build's file names, package metadata and binaries point to."""
    fitting = (base for clue, base in _CLUES if any(re.search(clue.encode(), data) for data in evidence))
    return next(fitting, USUAL_APT_BASE)


def check_rpm_platform(name: str) -> None:
    """Raise InputError if this file name is that of an rpm for a distribution on which the lab cannot install."""
    for tag, distribution in _WITHOUT_DNF.items():
        if re.search(rf"[.]({tag})[._].*rpm$", name):
            raise InputError(
                f"{name} is for {distribution}, which has no dnf to install it with. "
                "Give rpms for Enterprise Linux 8 or later, or .deb files."
            )


def known_as(image: str) -> str:
    """Return the one of BASES that an image is a variant or a rebuild of, such as almalinux:9 for rockylinux:9.4."""
    name = image.rpartition("/")[2].partition("@")[0]
    if _ENTERPRISE_LINUX.match(name) and (major := re.search(r"\d+", name)):
        return f"almalinux:{major[0]}"
    name = re.sub(r"(?<=debian:\d\d)\.\d+", "", name.partition("-")[0])
    return _CODE_NAMES.get(name, name)


def check_cpu(program: bytes, build: str, engine_cpu: str) -> None:
    """Raise InputError unless the program is a Linux binary for the engine's CPU."""
    if not program.startswith(b"\x7fELF"):
        raise InputError(f"{build} is not a build for Linux: its daemons are not ELF programs")
    built_for = _ELF_MACHINES.get(int.from_bytes(program[18:20], "little"), "unknown")
    if built_for != engine_cpu:
        raise InputError(f"{build} is built for another CPU ({built_for}) than the engine's ({engine_cpu})")
