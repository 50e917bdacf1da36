"""Programs and files in one container, through the Docker SDK."""

import logging
import re
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing
from typing import IO, cast

from docker import APIClient

from lab import interrupt
from lab.node.kind import CONTAINER
from lab.runtime import link
from lab.runtime.docker import errors
from lab.runtime.docker.streams import DockerStreams, create_exec
from lab.runtime.protocol import Channel, ContainerSpec, Ended, Program

log = logging.getLogger(__name__)


class DockerContainer:
    """One container. `lab.runtime.protocol.Container` describes its methods."""

    kind, power = CONTAINER, None

    def __init__(
        self, api: APIClient, address: str, container_id: str, name: str, spec: ContainerSpec | None = None
    ) -> None:
        self.api, self.address, self.id, self.name, self._spec = api, address, container_id, name, spec
        self._link: link.Link | None = None
        self._linking = threading.Lock()

    def _explained(self, doing: str) -> AbstractContextManager[None]:
        return errors.explained(doing, self.address)

    def start(self) -> None:
        with self._explained(f"start {self.name}"):
            self.api.start(self.id)

    def deliver(self) -> None:
        if (spec := self._spec) and spec.files:
            with self._explained(f"attach to {self.name}"):
                attached = self.api.attach_socket(
                    self.id, {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
                )
            self._link = link.Link(self.name, DockerStreams(attached), spec.command, spec.files)

    def wait_until_delivered(self) -> None:
        interrupt.blocking(self._linked)

    def _linked(self) -> link.Link:
        """Return the link. If the container's first process is none of this one's, an exec starts one."""
        with self._linking, self._explained(f"run a command on {self.name}"):
            if not self._link:
                program = Program(link.COMMAND, environment={"BATCHLAB_REAL_TIME": "1"})
                started = self.api.exec_start(
                    create_exec(self.api, self.id, program, stdin=True), socket=True
                )
                self._link = link.Link(self.name, DockerStreams(started), (), {})
            self._link.wait_until_ready()
            return self._link

    def kill(self) -> None:
        with self._explained(f"stop {self.name}"):
            self.api.kill(self.id)

    def run(self, program: Program, limit: int, apart: bool) -> Ended:
        return self._linked().run(program, limit, apart)

    def open_channel(self, program: Program, timeout: float | None = None) -> Channel:
        return self._linked().open_channel(program, timeout)

    def disconnect(self) -> None:
        if self._link:
            self._link.streams.hang_up()
        self._link = None

    def execute(self, script: str) -> Ended:
        with self._explained(f"run a command on {self.name}"):
            execution, output = create_exec(self.api, self.id, Program(["bash", "-c", script])), b""
            with closing(self.api.exec_start(execution, stream=True)) as chunks:
                for chunk in chunks:
                    output += chunk
                    log.debug("%s", chunk.decode(errors="replace").strip().rpartition("\n")[2])
            while (state := self.api.exec_inspect(execution))["Running"]:
                time.sleep(0.05)  # it closed its output early
        return Ended(state["ExitCode"], output)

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
