"""How much longer a Slurm pool needs to become ready with accounting than without."""

import statistics
import sys
import time

from common import Targets

from lab.case.pool_spec import PoolSpec
from lab.pool import topology
from lab.pool.pool import Pool
from lab.release.image import ImageRequest, ensure_image
from lab.runtime.connection import connect

ROUNDS = 9


def main() -> None:
    """Start both kinds of pool in turn, and compare the medians."""
    runtime = connect()
    release = ensure_image(runtime, ImageRequest("debian:trixie", "slurm"))
    specs = {"plain": PoolSpec(), "accounting": PoolSpec.model_validate({"with": "accounting"})}
    topology.resolve(
        runtime, release, specs["accounting"]
    )  # its layers are built once, and that is not timed
    times: dict[str, list[float]] = {name: [] for name in specs}
    for _ in range(ROUNDS):
        for name, spec in specs.items():
            started = time.monotonic()
            with Pool(runtime, topology.resolve(runtime, release, spec), spec) as pool:
                pool.start()
                pool.wait_until_ready()
                times[name].append(time.monotonic() - started)
    for name, each in times.items():
        print(f"{name}: median {statistics.median(each):.1f} s, from {min(each):.1f} to {max(each):.1f}")
    plain, accounting = map(statistics.median, times.values())
    targets = Targets()
    targets.at_most("ready with accounting / without", accounting / plain, 2)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
