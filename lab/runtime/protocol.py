"""What the lab needs from a container engine. Every method reports trouble as a LabError."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from io import BufferedIOBase
from pathlib import Path
from typing import IO, NamedTuple, Protocol

from lab.errors import LabError
from lab.node.files import File
from lab.node.guest.power_state import PowerState
from lab.node.kind import NodeKind


class Refused(LabError):
    """The engine answered, but would not do what it was asked."""


@dataclass(frozen=True)
class EngineInfo:
    """The engine's version, and the size of the machine that it runs on."""

    version: str
    os: str
    architecture: str
    """As `uname -m` spells it."""
    cpus: int
    memory: int
    id: str = ""
    """Its machine's name and its storage folder, which tell two engines apart."""


@dataclass(frozen=True)
class Image:
    """An image on the engine."""

    id: str
    tags: tuple[str, ...]
    labels: Mapping[str, str]
    size: int
    is_from_a_registry: bool = False


@dataclass(frozen=True)
class Listed:
    """A container, a network or a volume, as the engine lists it."""

    id: str
    name: str
    labels: Mapping[str, str]
    state: str = ""


@dataclass(frozen=True)
class ContainerSpec:
    """What differs between the lab's containers. All are unprivileged, with no host mount or published port."""

    name: str
    hostname: str
    image: str
    command: Sequence[str]
    labels: Mapping[str, str]
    network: str | None
    """None is the host's network, which only a build container gets."""
    environment: Sequence[str] = ()
    memory: int | None = None
    volumes: Mapping[str, str] = field(default_factory=dict)
    """The folder at which each volume is mounted, by the volume's name."""
    files: Mapping[str, File] = field(default_factory=dict)
    """These are in place before the command runs. An image that is given any must have python3."""
    is_guest: bool = False
    """Whether it holds a virtual machine, which is then what has its name, files, memory and command."""


@dataclass(frozen=True)
class Program:
    """A program to run in a container that is up."""

    argv: Sequence[str]
    user: str = "root"
    workdir: str = "/"
    environment: Mapping[str, str] = field(default_factory=dict)


class Ended(NamedTuple):
    """A program's exit status, as a shell gives it, and what it printed."""

    status: int
    output: bytes
    errors: bytes = b""


class Channel(Protocol):
    """A program that keeps running in a container, with its standard input and output."""

    @property
    def output(self) -> BufferedIOBase:
        """Return the program's standard output, which ends when the program or the connection does."""

    def send(self, data: bytes) -> None:
        """Write to the program's standard input, and block while it lags. A failure shows in the missing answer."""

    def close(self) -> None:
        """End the connection, and free any thread that is still reading from it."""


class Power(Protocol):
    """The power of a node that is a virtual machine. Each method raises if the machine has failed."""

    @property
    def carrier(self) -> "Container":
        """Return the container around it, which stays up."""

    def state(self) -> PowerState:
        """Return its state now."""

    def has_left(self, earlier: PowerState) -> bool:
        """Return whether it has left a state, or does so in a moment. That explains a program's silence."""

    def switch_on(self) -> None:
        """Boot or wake it, and block until it is on."""

    def hold(self) -> None:
        """Do the same, and let it neither sleep nor be switched off by the pool."""

    def release(self) -> None:
        """End that hold. It also ends when the lab disconnects."""


class Container(Protocol):
    """One container, or the virtual machine in one. `execute`, `export` and `commit` always mean the container."""

    @property
    def id(self) -> str:
        """Return the engine's id of it."""

    @property
    def kind(self) -> NodeKind:
        """Return what it has as a node."""

    @property
    def power(self) -> Power | None:
        """Return its power, if it is a virtual machine."""

    def start(self) -> None:
        """Start it. One whose spec has files waits for `deliver`."""

    def deliver(self) -> None:
        """Send it the files of its spec, after which it runs its command."""

    def wait_until_delivered(self) -> None:
        """Block until it has those files. Nothing may be run in it before."""

    def kill(self) -> None:
        """End all of its processes at once, as a power cut would."""

    def run(self, program: Program, limit: int, apart: bool) -> Ended:
        """Run a program, and return the last `limit` bytes of its output, and with `apart` those of its errors.

        This and `open_channel` go over the container's link, which needs python3 there.
        """

    def open_channel(self, program: Program, timeout: float | None = None) -> Channel:
        """Start a program to talk to. A read that waits longer than `timeout` raises an OSError."""

    def disconnect(self) -> None:
        """End the link. Whatever runs in the container goes on."""

    def execute(self, script: str) -> Ended:
        """Run a shell script as root with no link, for a base that has no Python. What it prints is logged."""

    def put_archive(self, tar: bytes | IO[bytes]) -> None:
        """Unpack a tar archive at the container's root."""

    def get_archive(self, path: str) -> Iterator[bytes]:
        """Yield the pieces of a tar archive of one file or folder."""

    def export(self) -> Iterator[bytes]:
        """Yield the pieces of a tar archive of the whole file system."""

    def commit(self, tag: str, labels: Mapping[str, str]) -> None:
        """Save the file system as an image."""


class Machines(Protocol):
    """Makes, finds and removes containers, and the volumes that they share."""

    def why_no_guests(self) -> str | None:
        """Return why its containers cannot hold virtual machines, if they cannot."""

    def create_container(self, spec: ContainerSpec) -> Container:
        """Create a container, without starting it."""

    def container(self, container_id: str, name: str) -> Container:
        """Return a container that exists already. `name` is what errors call it."""

    def list_containers(self, label: str) -> list[Listed]:
        """List the containers, running or not, that have a label, given as KEY or KEY=VALUE."""

    def has_file(self, container_id: str, path: str) -> bool:
        """Return whether a container, running or not, has a file. One that is gone has none."""

    def remove_container(self, container: Listed) -> None:
        """Remove a container, whatever runs in it. One that is gone already is no error."""

    def create_volume(self, name: str, labels: Mapping[str, str]) -> None:
        """Create a volume. The first container that mounts it fills it from its image."""

    def list_volumes(self, label: str) -> list[Listed]:
        """List the volumes that have a label, given as KEY or KEY=VALUE."""

    def remove_volume(self, volume: Listed) -> None:
        """Remove a volume. One that is gone already is no error."""

    def attach_terminal(self, container_id: str, program: Program) -> int:
        """Join this process's terminal to a program in a container, and return its exit status."""

    def ansible_connection(self, container_id: str) -> dict[str, object]:
        """Return the variables with which Ansible reaches a container. The id may be a Jinja expression."""


class Networks(Protocol):
    """Makes private networks, and partitions them."""

    def free_networks(self) -> int:
        """Return about how many more networks the engine has addresses for."""

    def create_network(self, name: str, labels: Mapping[str, str]) -> None:
        """Create a network from which there is no route out."""

    def list_networks(self, label: str) -> list[Listed]:
        """List the networks that have a label, given as KEY or KEY=VALUE."""

    def remove_network(self, network: Listed) -> None:
        """Remove a network. One that is gone already is no error."""

    def cut(self, container: Container, hosts: Collection[str]) -> None:
        """Let nothing that a container sends reach these hosts. It reaches all others again."""


class Images(Protocol):
    """Holds the images that containers start from."""

    def find_image(self, name: str) -> Image | None:
        """Return the image with this tag or id, if the engine has it."""

    def list_images(self, label: str) -> list[Image]:
        """List the images that have a label."""

    def pull_image(self, name: str, on_progress: Callable[[str], None]) -> None:
        """Fetch an image from its registry."""

    def import_image(self, tar: Path, labels: Mapping[str, str]) -> str:
        """Make an untagged image from a tar archive of a file system, and return its id."""

    def tag_image(self, image_id: str, tag: str) -> None:
        """Give an image one more tag."""

    def remove_image(self, name: str) -> bool:
        """Remove an image. Return False if a container is using it."""


class Runtime(Machines, Networks, Images, Protocol):
    """An engine, which has all three."""

    @property
    def address(self) -> str:
        """Return where the engine is, in the form of DOCKER_HOST."""

    def info(self) -> EngineInfo:
        """Return the engine's version and size."""
