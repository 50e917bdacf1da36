"""The order of steps for a change request, and what was not tried. These are pure functions of the record."""

from collections.abc import Iterator

from lab import schedulers
from lab.site.site import SkippedSetting
from lab.upgrade.record import TABLES, RehearsalRecord, Stage
from lab.upgrade.results import Step

_RESTARTS = {
    "by the lab": "Stop the daemons, install {version}, and start them",
    "by the package": "Install the packages of {version}; their scripts restart the daemons",
    "by itself": "Install the packages of {version}; each master restarts by itself on its changed binary",
    "by hand": "Install the packages of {version}, and then restart the daemons, which the packages do not do",
}


def steps(record: RehearsalRecord) -> Iterator[Step]:
    """Yield what was done to each role, in order, and how long its daemons were down."""
    tables = " and ".join(name for name in TABLES.values() if name in record.changed_settings)
    if tables:
        action = f"Change {tables} while the daemons run. Keep a copy, from which a rollback sets them again"
        yield Step(
            role="manager",
            action=action,
            rollback=False,
            down_seconds=0,
            install_seconds=None,
            conversion_seconds=None,
        )
    for stage in record.stages:
        if stage.restart:
            yield Step(
                role=stage.role or "all",
                action=_action(record, stage),
                rollback=stage.is_a_rollback,
                down_seconds=stage.down_seconds,
                install_seconds=stage.install_seconds,
                conversion_seconds=stage.conversion_seconds if stage.role else None,
            )


def _action(record: RehearsalRecord, stage: Stage) -> str:
    version = (record.old if stage.is_a_rollback else record.new).version
    config = f"the {'earlier' if stage.is_a_rollback else 'new'} config"
    if record.changes_only_config and stage.role:
        how = "have the daemons read it" if stage.restart == "reconfigured" else "restart the daemons"
        return (
            f"{'' if stage.is_a_rollback else 'Keep a copy of the config. '}Put {config} in place, and {how}"
        )
    version += f" with {config}" if record.changes_config else ""
    if stage.role is None:
        saved = "the saved state and the dump" if stage.records else "the saved state"
        return f"Stop every daemon, restore {saved}, install {version}, and start them"
    action = _RESTARTS[stage.restart or "by the lab"].format(version=version)
    if (
        stage.role == "manager"
        and not stage.is_a_rollback
        and schedulers.named(record.old.scheduler).upgrade_profile().rollback_loses_jobs
    ):
        return f"{action}. While they are down, copy StateSaveLocation, which a rollback needs"
    if stage.role == "database":
        return f"Dump the database. {action}. Let slurmdbd finish its conversion"
    return action


def not_tried(record: RehearsalRecord) -> Iterator[SkippedSetting]:
    """Yield the parts of an upgrade that this rehearsal left out, beside the site's settings."""
    if not record.rollback:
        yield SkippedSetting("the rollback", "the command", "it was given --no-rollback")
    elif not any(step.rollback for step in steps(record)):
        yield SkippedSetting("the rollback", "the rehearsal", "no node was changed")
    if record.cases_were_named:
        yield SkippedSetting("the other known bugs", "the command", "--case takes the place of the catalog")
    if not record.site_jobs and not record.has_replay:
        yield SkippedSetting("the site's own jobs", "the command", "none was run; see --jobs-from")
    if any(stage.records for stage in record.stages):
        if not record.from_dump:
            why = "the records were the lab's few, so the conversion's time says little; see --database"
            yield SkippedSetting("the site's database", "the command", why)
        yield SkippedSetting(
            "the database server", "the pool", "it stayed the MariaDB of the old release's base"
        )
    if record.method == "overlay":
        why = "the releases are not packages for one base, so the new files were laid over the old"
        yield SkippedSetting("the packages' own scripts", "the pool", why)
