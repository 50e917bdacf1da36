from lab.cli.common import AsJson, print_json, working


def clean(json: AsJson = False) -> None:
    """Remove every pool that no running command is using. Run folders stay."""
    from lab.pool import inventory
    from lab.pool.owner import State

    with working():
        pools = inventory.pools()
        removed = [pool.name for pool in pools if pool.state in (State.KEPT, State.ABANDONED)]
        for name in removed:
            inventory.remove(name)
    left = [pool for pool in pools if pool.name not in removed]
    if json:
        print_json({"removed": removed, "left": [pool.name for pool in left]})
        return
    print(f"Removed {', '.join(removed)}." if removed else "No pool to remove.")
    for pool in left:
        print(f"Left {pool.name} ({pool.state}); `batchlab down {pool.name}` removes it anyway.")
