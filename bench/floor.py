"""The floor: the Docker SDK alone takes a pool to its first finished job. start.py writes the recipe."""

import json
import sys
from pathlib import Path

import docker


def main() -> None:
    folder = Path(sys.argv[1])
    recipe = json.loads((folder / "recipe.json").read_text())
    client = docker.from_env()
    network = client.networks.create(recipe["network"], **recipe["isolation"])
    nodes = {}
    try:
        for name, command in recipe["commands"].items():
            nodes[name] = node = client.containers.create(
                entrypoint=["bash", "-c", command],
                hostname=name,
                init=True,
                network=recipe["network"],
                networking_config={recipe["network"]: client.api.create_endpoint_config(aliases=[name])},
                **recipe["common"],
            )
            node.put_archive("/", (folder / f"{name}.tar").read_bytes())
            node.start()
        status, output = nodes["ap"].exec_run(
            ["bash", "-c", recipe["job"]], user="alice", workdir="/home/alice"
        )
        print("finished" if status == 0 else output, file=sys.stderr, flush=True)
    finally:
        for node in nodes.values():
            node.remove(force=True)
        network.remove()


if __name__ == "__main__":
    main()
