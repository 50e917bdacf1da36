from typing import Annotated

import typer

from lab.cli import params
from lab.cli.common import print_json, print_table, working


def releases(
    scheduler: Annotated[str | None, typer.Option(metavar="NAME", help="Only this scheduler's.")] = None,
    json: params.AsJson = False,
) -> None:
    """List the releases that are cached, and those on offer."""
    from lab import schedulers
    from lab.release import cache

    wanted = [schedulers.named(scheduler)] if scheduler else list(schedulers.SCHEDULERS.values())
    with working() as runtime:
        result = cache.list_releases(runtime, wanted)
    if json:
        print_json(result)
        return
    cached = [
        (image.scheduler, image.spec, image.version, f"{image.bytes >> 20} MiB", image.image)
        for image in result.cached
    ]
    print_table(
        [("CACHED", "SPEC", "VERSION", "SIZE", "IMAGE"), *cached] if cached else [("Nothing is cached.",)]
    )
    print()
    available = [(offer.scheduler, offer.spec, offer.version or "") for offer in result.on_offer]
    print_table([("AVAILABLE", "SPEC", "VERSION"), *available])
    print("\nAlso: ubuntu:VERSION, image:NAME, any HTCondor version or series, or the path of a build.")
    for note in result.notes:
        print(note)
