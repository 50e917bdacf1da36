from dataclasses import asdict
from typing import Annotated

import typer

from lab.cli.common import AsJson, print_json, print_table, working


def releases(
    scheduler: Annotated[str | None, typer.Option(metavar="NAME", help="Only this scheduler's.")] = None,
    json: AsJson = False,
) -> None:
    """List the releases that are cached, and those on offer."""
    from lab import schedulers
    from lab.release import stock

    wanted = [schedulers.named(scheduler)] if scheduler else list(schedulers.SCHEDULERS.values())
    with working():
        cached = [entry for entry in stock.cached() if entry[0].scheduler in [each.name for each in wanted]]
        answers = [stock.on_offer(each) for each in wanted]
    offers = [offer for found, _ in answers for offer in found]
    notes = [note for _, said in answers for note in said]
    if json:
        listed = [asdict(release) | {"bytes": size} for release, size in cached]
        print_json({"cached": listed, "on_offer": [asdict(offer) for offer in offers], "notes": notes})
        return
    rows = [
        (each.scheduler, each.spec, each.version, f"{size >> 20} MiB", each.image) for each, size in cached
    ]
    print_table(
        [("CACHED", "SPEC", "VERSION", "SIZE", "IMAGE"), *rows] if rows else [("Nothing is cached.",)]
    )
    print()
    print_table(
        [
            ("ON OFFER", "SPEC", "VERSION"),
            *((each.scheduler, each.spec, each.version or "") for each in offers),
        ]
    )
    print(
        "\nAlso: ubuntu:VERSION, image:NAME, any HTCondor version or series, or the path of a build.",
        *notes,
        sep="\n",
    )
