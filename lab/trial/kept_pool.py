"""Tells whether a pool that is up already fits a case."""

from collections.abc import Iterator
from dataclasses import replace

from lab.case import load
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Case
from lab.errors import InputError
from lab.pool.pool import Pool

# A case takes these keys from the pool, and cannot run where it needs more.
_SHAPE = {"workers", "memcheck", "components", "users", "submit_nodes", "single_node", "clock"}


def lacking(wanted: PoolSpec, actual: PoolSpec) -> Iterator[str]:
    """Yield each key in which a pool falls short of what a case wants."""
    for key in ("workers", "submit_nodes"):
        if key in wanted.model_fields_set and getattr(wanted, key) > getattr(actual, key):
            yield key
    for key in ("components", "users"):
        if set(getattr(wanted.layout, key)) - set(getattr(actual.layout, key)):
            yield key
    for key in (
        "memcheck",
        "timers",
        "config",
        "files",
        "memory",
        "environment",
        "packages",
        "releases",
        "gpus",
    ):
        if getattr(wanted, key) not in (getattr(PoolSpec(), key), getattr(actual, key)):
            yield key


def why_unfit(key: str) -> str:
    """Return the rest of a sentence about a pool that falls short in this key."""
    spelled = PoolSpec.model_fields[key].alias or key
    return f"was not started with this case's pool.{spelled}; `batchlab up CASE` starts one that is"


def fitted(case: Case, pool: Pool) -> Case:
    """Return the case with the pool's shape. Raise an InputError if it cannot run on that."""
    if (scheduler := case.definition.scheduler) != pool.scheduler.name:
        raise InputError(f"{pool.name} is a pool of {pool.scheduler.name}, and the case is for {scheduler}")
    for key in lacking(case.definition.pool, pool.spec):
        if key in _SHAPE:
            raise InputError(f"{pool.name} {why_unfit(key)}")
    shaped = replace(
        load.with_pool(case, **pool.spec.model_dump(mode="json", include=_SHAPE)), site=pool.site
    )
    return shaped.with_workaround() if case.is_workaround else shaped
