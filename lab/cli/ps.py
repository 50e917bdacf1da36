from dataclasses import asdict

from lab.cli.common import AsJson, print_json, print_table


def ps(json: AsJson = False) -> None:
    """List the pools on the engine."""
    from lab.pool import inventory

    pools = inventory.pools()
    if json:
        print_json({"pools": [asdict(pool) for pool in pools]})
    elif not pools:
        print("No pools.")
    else:
        rows = [
            (
                pool.name,
                pool.version or "",
                str(pool.state),
                " ".join(
                    node.name + ("" if node.status == "running" else f"({node.status})")
                    for node in pool.nodes
                ),
            )
            for pool in pools
        ]
        print_table([("POOL", "VERSION", "STATE", "NODES"), *rows])
