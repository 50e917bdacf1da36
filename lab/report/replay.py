"""What a replay has shown: the recorded jobs that change, and the groups' shares of a full pool."""

from lab.report.terminal import say, table
from lab.text import wording
from lab.upgrade.checkers.replay_checks import sentence
from lab.upgrade.results import ReplayResult

HEADING = ("In a full pool", "Beside the others", "Alone", "Fair share", "The limit that it meets")
_MOST_SHOWN = 15


def summary(replay: ReplayResult) -> str:
    """Return what was replayed, and on what."""
    on = f"{replay.machines:,} of the site's machines" if replay.machines else "made-up machines"
    text = f"Recorded: {replay.jobs:,}. Replayed: {wording.counted(replay.kinds, 'kind')} of job, on {on}."
    if replay.not_recovered:
        text += f" For {replay.not_recovered:,} of the jobs, a record does not tell what the site filled in."
        text += " They were tried with and without that."
    return text if replay.changed or not replay.replayed else f"{text} No job changes."


def shares(replay: ReplayResult) -> list[tuple[str, ...]]:
    """Return the table of shares, with its heading."""

    def both(before: float | str | None, after: float | str | None) -> str:
        old, new = (
            f"{each:.0%}" if isinstance(each, float | int) else each or "" for each in (before, after)
        )
        return old if old == new else f"{old or 'none'} -> {new or 'none'}"

    rows = [
        (
            each.group,
            *(
                both(getattr(each.before, key), getattr(each.after, key))
                for key in ("share", "alone", "entitled", "limit")
            ),
        )
        for each in replay.shares
    ]
    used = [column for column in range(len(HEADING)) if any(row[column] for row in rows)]
    return [tuple(row[column] for column in used) for row in (HEADING, *rows)]


def show(replay: ReplayResult) -> None:
    """Print it. What blocks is among the reasons already."""
    say("\nThe recorded jobs", "bold")
    say(f"  {summary(replay)}")
    others = [each for each in replay.changed if not each.blocks]
    for each in others[:_MOST_SHOWN]:
        say(f"  - {each.change}: {sentence(each)}")
    if len(others) > _MOST_SHOWN:
        say(f"  - and {len(others) - _MOST_SHOWN} more in the report")
    if replay.shares:
        say()
        heading, *rows = shares(replay)
        table([heading, *((f"  {name}", *rest) for name, *rest in rows)])
