from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from lab.cli import params
from lab.cli.common import print_json, print_table, working
from lab.errors import InputError, LabError

if TYPE_CHECKING:
    from lab.case.schema import Case
    from lab.runtime.protocol import Runtime


def releases(
    scheduler: Annotated[str | None, typer.Option(metavar="NAME", help="Only this scheduler's.")] = None,
    build: Annotated[
        bool, typer.Option("--build", help="First build every image that the catalog and the suite need.")
    ] = False,
    release: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SPEC",
            help="Build for this release. Repeatable [default: debian:trixie, or that of each --case].",
            autocompletion=params.complete_release,
        ),
    ] = None,
    case: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Build only for this case, scenario, area, file or folder. Repeatable.",
            autocompletion=params.complete_case,
        ),
    ] = None,
    tag: params.Tags = None,
    memcheck: Annotated[bool, typer.Option("--memcheck", help="Build for runs with --memcheck.")] = False,
    base: params.Base = None,
    json: params.AsJson = False,
) -> None:
    """List the releases that are cached and those on offer, or build their images ahead of time.

    Exit status with --build: 0 all that these releases can have is cached, 2 bad input, 125 a build failed.
    """
    from lab import schedulers
    from lab.release import cache

    wanted = [schedulers.named(scheduler)] if scheduler else list(schedulers.SCHEDULERS.values())
    if not build and any((release, case, tag, memcheck, base)):
        raise InputError("--release, --case, --tag, --memcheck and --base go with --build")
    cases = _cases(wanted[0].name if scheduler else None, case or (), tag or (), memcheck) if build else []
    with working() as runtime:
        lacking = _build(runtime, cases, release or (), base, are_named=bool(case)) if build else []
        result = cache.list_releases(runtime, wanted)
    result.notes += [f"Not built, since {reason}" for reason in lacking]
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


def _cases(scheduler: str | None, names: Sequence[str], tags: Sequence[str], memcheck: bool) -> list["Case"]:
    """Return the cases and the scenarios whose images are to be built."""
    from lab.case.load import with_memcheck
    from lab.suite import selection

    selected = selection.select(names, tags, scheduler)
    cases = [with_memcheck(case, memcheck) for case in selected.cases]
    cases += [each.case for each in selected.scenarios]
    if own := [case for case in cases if scheduler in (None, case.definition.scheduler)]:
        return own
    raise InputError(f"none of these cases is for {scheduler}")


def _build(
    runtime: "Runtime", cases: Sequence["Case"], specs: Sequence[str], base: str | None, *, are_named: bool
) -> list[str]:
    """Build the images, and return why any cannot exist. If a build fails, raise once the others are done."""
    from lab.campaign.matrix import plan_cells
    from lab.cli import images
    from lab.release.spec import check_base
    from lab.trial.runner import LocalRunner

    check_base(base, specs)
    if are_named and not specs:
        needs = [images.of_a_case(runtime, case.definition, base) for case in cases]
    else:
        keys = plan_cells(LocalRunner(runtime), cases, specs)
        pairs = dict.fromkeys((key.spec, key.scheduler) for key in keys)
        needs = [need for spec, name in pairs for need in images.on_each([spec], name, cases, base)]
    lacking, errors = images.build(runtime, images.merged(needs))
    if errors:
        kind = InputError if all(isinstance(error, InputError) for error in errors) else LabError
        raise kind("\n".join(dict.fromkeys(map(str, errors))))
    return lacking
