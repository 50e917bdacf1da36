"""Reads everything that the environment can set, and says where the shipped data lives."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries the data inside the package; a checkout keeps it beside the package.
_DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent
CASES = _DATA / "cases"
FEATURES = _DATA / "features"
PLAYBOOKS = _DATA / "playbooks"
PRELOAD = PACKAGE / "node/preload"
SUBMIT_TEMPLATES = _DATA / "submit_templates"


def case_files() -> dict[str, Path]:
    """Return the file of each case in the catalog, by name and in that order. Each scheduler has a folder."""
    return dict(sorted((path.stem, path) for path in CASES.glob("*/*.yaml")))


def offline() -> bool:
    """Return whether BATCHLAB_OFFLINE forbids contacting registries and the vendor's site."""
    return os.environ.get("BATCHLAB_OFFLINE", "").lower() not in ("", "0", "false", "no")


def runs_folder() -> Path:
    """Return where run folders go, unless a command is told otherwise."""
    return Path(os.environ.get("BATCHLAB_RUNS") or "runs")


def cache_path(name: str) -> Path:
    """Return this folder of the lab's cache, which may not exist."""
    import platformdirs

    return Path(os.environ.get("BATCHLAB_CACHE") or platformdirs.user_cache_dir("batchlab")) / name


def cache_dir(name: str) -> Path:
    """Return this folder of the lab's cache, after creating it if need be."""
    folder = cache_path(name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def docker_folder() -> Path:
    """Return where the `docker` command keeps its config.json and its contexts."""
    return Path(os.environ.get("DOCKER_CONFIG") or Path.home() / ".docker")


def download_site() -> str | None:
    """Return the mirror that replaces the vendor's download site, if one is set."""
    return os.environ.get("BATCHLAB_DOWNLOAD_SITE") or None


def download_key() -> Path | None:
    """Return the public key with which the download site's checksums must be signed, if one is set."""
    return Path(os.path.expanduser(name)) if (name := os.environ.get("BATCHLAB_DOWNLOAD_KEY")) else None


def mirror(distro: str) -> str | None:
    """Return the package mirror that is set for a distribution, if any."""
    return os.environ.get(f"BATCHLAB_{distro.upper()}_MIRROR") or None
