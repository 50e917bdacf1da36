"""Defines the `pool` key of a case: how many nodes it has, and what differs from the lab's defaults."""

from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ByteSize, Field

from lab.case.model import Model, Name
from lab.paths import HOME, USER_ID
from lab.runtime.files import File
from lab.schedulers.protocol import NodeSpec

MAX_WORKERS = 200


def _absolute(path: str) -> str:
    if not path.startswith("/") or ".." in PurePosixPath(path).parts:
        raise ValueError("give an absolute path inside the node, without '..'")
    return path


def _enough(memory: ByteSize) -> ByteSize:
    if memory < 32 * 2**20:
        raise ValueError("a node needs at least 32MiB")
    return memory


def _flag_or_names(value: Any) -> Any:
    if isinstance(value, str):
        return [value]
    if not isinstance(value, bool | list | tuple):
        raise ValueError("give true, or the names of daemons")
    return value


class PoolSpec(Model):
    """A pool spec gives the pool's size and overrides. Those for nodes are keyed by `all`, a role, or a name."""

    workers: int = Field(default=2, ge=0, le=MAX_WORKERS)
    config: dict[Name, str] = Field(default_factory=dict)
    files: dict[Name, dict[Annotated[str, AfterValidator(_absolute)], str]] = Field(default_factory=dict)
    memory: dict[Name, Annotated[ByteSize, AfterValidator(_enough)]] = Field(default_factory=dict)
    environment: dict[Annotated[str, Field(pattern=r"^\w+$")], str] = Field(default_factory=dict)
    """These variables are set for every process in every node."""
    memcheck: Annotated[bool | tuple[Name, ...], BeforeValidator(_flag_or_names)] = False
    """True for the usual daemons under valgrind, or the names of those to run under it."""

    def config_of(self, node: NodeSpec) -> list[str]:
        """Return the config texts that apply to the node, the most specific last."""
        return [self.config[key] for key in _widest_first(node) if key in self.config]

    def files_of(self, node: NodeSpec) -> dict[str, File]:
        """Return the files that the node gets, by path. The most specific text for a path wins."""
        return {
            path: File(
                text, 0o755 if text.startswith("#!") else 0o644, USER_ID if path.startswith(HOME) else 0
            )
            for key in _widest_first(node)
            for path, text in self.files.get(key, {}).items()
        }

    def memory_of(self, node: NodeSpec) -> int | None:
        """Return the node's most specific memory limit in bytes, or None if it has none."""
        return next(
            (int(self.memory[key]) for key in reversed(_widest_first(node)) if key in self.memory), None
        )


def _widest_first(node: NodeSpec) -> list[str]:
    return ["all", *node.roles, node.name]
