from typing import Annotated

import typer

from lab.cli import params
from lab.cli.common import print_json, working
from lab.errors import InputError


def clean(
    images: Annotated[
        bool, typer.Option("--images", help="Remove the cached images and downloads too.")
    ] = False,
    release: Annotated[
        str | None, typer.Option(metavar="SPEC", help="With --images: remove only this spec's images.")
    ] = None,
    json: params.AsJson = False,
) -> None:
    """Remove every pool that no running command is using. Run folders stay."""
    from lab.pool import kept

    if release and not images:
        raise InputError("--release goes with --images")
    with working() as runtime:
        result = kept.clean(runtime, images=images, spec=release)
    if json:
        print_json(result)
    else:
        removed = [f"Removed {name}." for name in result.removed] or ["Nothing to remove."]
        print(*removed, *result.why_left, sep="\n")
