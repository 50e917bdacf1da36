"""Programs and files in one container, through the Docker SDK."""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from typing import IO, cast

from docker import APIClient

from lab import interrupt
from lab.runtime.docker import errors
from lab.runtime.docker.channel import DockerChannel, create_exec
from lab.runtime.docker.link import Link
from lab.runtime.protocol import Channel, Program


@dataclass(frozen=True)
class DockerContainer:
    """One container. `lab.runtime.protocol.Container` describes its methods."""

    api: APIClient
    address: str
    id: str
    name: str
    link: Link | None = None
    """A container that was created with files has one."""

    def _explained(self, doing: str) -> AbstractContextManager[None]:
        return errors.explained(doing, self.address)

    def start(self) -> None:
        with self._explained(f"start {self.name}"):
            self.api.start(self.id)

    def deliver(self) -> None:
        if self.link:
            with self._explained(f"attach to {self.name}"):
                self.link.attach(self.api, self.id)

    def wait_until_delivered(self) -> None:
        if self.link:
            interrupt.blocking(self.link.wait_until_ready)

    def kill(self) -> None:
        with self._explained(f"stop {self.name}"):
            self.api.kill(self.id)

    def execute(self, program: Program, on_output: Callable[[bytes], None]) -> int:
        with self._explained(f"run a command on {self.name}"):
            execution = create_exec(self.api, self.id, program)
            with closing(self.api.exec_start(execution, stream=True)) as chunks:
                for chunk in chunks:
                    on_output(chunk)
            while (state := self.api.exec_inspect(execution))["Running"]:
                time.sleep(0.05)  # it closed its output early
        return int(state["ExitCode"])

    def open_channel(self, program: Program, timeout: float | None = None) -> Channel:
        if self.link:
            return self.link.open_channel(program, timeout)
        with self._explained(f"run a program on {self.name}"):
            return DockerChannel(self.api, create_exec(self.api, self.id, program, stdin=True), timeout)

    def put_archive(self, tar: bytes | IO[bytes]) -> None:
        with self._explained(f"copy files to {self.name}"):
            self.api.put_archive(self.id, "/", tar)

    def get_archive(self, path: str) -> Iterator[bytes]:
        with self._explained(f"copy {path} from {self.name}"):
            yield from self.api.get_archive(self.id, path)[0]

    def export(self) -> Iterator[bytes]:
        with self._explained(f"read the files of {self.name}"):
            yield from cast(Iterable[bytes], self.api.export(self.id))

    def commit(self, tag: str, labels: Mapping[str, str]) -> None:
        repository, _, version = tag.rpartition(":")
        with self._explained(f"save the image {tag}"):
            # Nothing runs in it, and a rootless engine on cgroup v1 cannot pause it.
            self.api.commit(self.id, repository, version, pause=False, changes="\n".join(label_lines(labels)))


def label_lines(labels: Mapping[str, str]) -> list[str]:
    """Return labels as lines of a Dockerfile, since Podman ignores an image's config in a request."""
    escaped = {key: re.sub(r'(["\\$])', r"\\\1", value.replace("\n", " ")) for key, value in labels.items()}
    return [f'LABEL {key}="{value}"' for key, value in escaped.items()]
