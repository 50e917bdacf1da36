from lab.cli import params
from lab.cli.common import print_json, print_table


def ps(json: params.AsJson = False) -> None:
    """List the pools on the engine."""
    from lab.pool.kept import PoolList
    from lab.runtime import inventory
    from lab.runtime.connection import connect

    pools = inventory.pools(connect())
    if json:
        print_json(PoolList(pools=pools))
        return
    if not pools:
        print("No pools.")
        return
    rows = [("POOL", "VERSION", "STATE", "NODES")]
    for pool in pools:
        nodes = (
            node.name if node.status == "running" else f"{node.name}({node.status})" for node in pool.nodes
        )
        rows.append((pool.name, pool.version or "", pool.state, " ".join(nodes)))
    print_table(rows)
