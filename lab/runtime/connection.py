"""Chooses the engine. Only the command line and the pytest plugin do so; all else is given a `Runtime`."""

from lab.runtime.docker.engine import DockerRuntime
from lab.runtime.protocol import Runtime


def connect() -> Runtime:
    """Return the engine that the environment names. It is first contacted when it is first needed."""
    return DockerRuntime()
