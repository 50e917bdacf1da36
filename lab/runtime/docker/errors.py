"""The Docker SDK's errors, in plain words."""

from collections.abc import Iterator
from contextlib import contextmanager

from docker.errors import APIError, DockerException
from requests import RequestException
from urllib3.exceptions import HTTPError

from lab.errors import LabError
from lab.runtime.protocol import Refused

SDK_ERRORS = (DockerException, RequestException, HTTPError)


@contextmanager
def explained(doing: str, address: str) -> Iterator[None]:
    """Turn the SDK's errors into LabErrors that say what was being done."""
    try:
        yield
    except APIError as error:
        reason = str(error.explanation or error)
        if "address pool" in reason:
            reason = "the engine has no free network addresses. Free some with `batchlab clean`."
        raise Refused(f"could not {doing}: {reason}") from error
    except SDK_ERRORS as error:
        raise LabError(f"could not {doing}: lost the connection to the engine at {address}") from error


def unreachable(error: Exception, address: str, problem: str | None) -> LabError:
    """Return the error, with its remedy, for an engine that could not be connected to. TLS or ssh had this problem."""
    if problem:
        return LabError(f"cannot reach the engine at {address}: {problem}")
    if "Permission denied" in str(error):
        return LabError(
            f"no permission to use the Docker engine at {address}. "
            "Run `sudo usermod -aG docker $USER`, then log in again."
        )
    return LabError(
        f"no Docker engine answers at {address}. "
        "Start one (`sudo systemctl start docker`, or `systemctl --user start podman.socket`), "
        "or point DOCKER_HOST at one."
    )
