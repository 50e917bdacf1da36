"""What a released batchlab stored. Today's must read all of it."""

import json
import shutil

import pytest
from pydantic import BaseModel
from support import ROOT, batchlab

from lab.campaign import baseline
from lab.errors import InputError
from lab.judge.trial import judge
from lab.runfolder.folder import RunFolder
from lab.runfolder.timeline import EventType
from lab.text.json_format import Format

RELEASED = ROOT / "tests/fixtures/released/769fdd3"


def stored(pattern):
    [path] = RELEASED.glob(pattern)
    return path


def content(path):
    return {key: value for key, value in json.loads(path.read_text()).items() if key != "format"}


def lost(then, now, place=""):
    """Yield each key and value of an old object that a new one lacks. Paths to evidence may have moved."""
    if isinstance(then, dict):
        for key, value in then.items():
            if key not in now:
                yield f"{place}.{key}"
            elif key != "run_dir":
                yield from lost(value, now[key], f"{place}.{key}")
    elif isinstance(then, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from lost(*pair, f"{place}[{index}]")
    elif then != now:
        yield f"{place}: {then!r} became {now!r}"


@pytest.mark.parametrize(
    "result",
    [
        "series/*/result.json",
        "bisect/*/bisect.json",
        "upgrade/*/upgrade.json",
        "hunt/*/hunt.json",
        "matrix/*/report.json",
    ],
)
def test_a_released_folder_opens_whole(result):
    then, ran = content(stored(result)), batchlab("show", stored(result).parent, "--json")
    assert (ran.status, list(lost(then, ran.json))) == (then["status"], [])
    assert batchlab("show", stored(result).parent).out.strip()


TRIALS = sorted(
    path.parent for path in RELEASED.rglob("trial.json") if (path.parent / "result.json").exists()
)


@pytest.mark.parametrize(
    "path", TRIALS, ids=lambda path: f"{path.relative_to(RELEASED).parts[0]}-{path.name}"
)
def test_a_released_trial_is_judged_as_it_was(path):
    then, now = content(path / "result.json"), judge(RunFolder.open(path))
    assert (now.verdict, now.reason, now.seconds) == (then["verdict"], then["reason"], then["seconds"])


def test_a_timeline_of_format_1_gets_the_fields_that_it_had_as_prose():
    events = judge(RunFolder.open(stored("series/*/trial-1"))).events
    assert [(event.step, event.status) for event in events if event.what is EventType.DONE] == [(1, 1)]


def test_released_shards_are_merged_and_judged_by_a_released_baseline(tmp_path):
    copy = shutil.copy(RELEASED / "baseline.json", tmp_path)
    assert [entry.verdict for entry in baseline.read(RELEASED / "baseline.json").values()] == [
        "clean",
        "reproduced",
    ]
    assert batchlab("report", RELEASED / "shards", "--baseline", copy, "--json").json["changes"] == []
    assert json.loads((tmp_path / "baseline.json").read_text()) == json.loads(
        (RELEASED / "baseline.json").read_text()
    )

    (tmp_path / "baseline.json").write_text(
        (RELEASED / "baseline.json").read_text().replace("reproduced", "clean")
    )
    ran = batchlab("report", RELEASED / "shards", "--baseline", copy, "--json")
    assert (ran.status, list(lost(content(RELEASED / "printed/report.json"), ran.json))) == (1, [])


def test_keys_that_a_later_batchlab_adds_are_passed_over(tmp_path):
    def with_more(value):
        if isinstance(value, dict):
            return {key: with_more(item) for key, item in value.items()} | {"added_later": 1}
        return [with_more(item) for item in value] if isinstance(value, list) else value

    for kind in ("series", "matrix", "bisect", "upgrade"):
        copy = shutil.copytree(stored(f"{kind}/*"), tmp_path / kind)
        for path in copy.rglob("*.json"):
            path.write_text(json.dumps(with_more(json.loads(path.read_text()))))
        assert batchlab("show", copy).status == batchlab("show", stored(f"{kind}/*")).status != 2


class Note(BaseModel):
    words: list[str]


def test_raising_one_format_migrates_its_old_files_and_refuses_later_ones(tmp_path):
    (tmp_path / "old").write_text('{"format": 1, "text": "a b"}')
    second = Format("note", Note, [lambda old: {"words": old["text"].split()}])
    assert second.read(tmp_path / "old") == Note(words=["a", "b"])
    second.write(tmp_path / "new", Note(words=["c"]))
    assert second.read(tmp_path / "new") == Note(words=["c"])
    with pytest.raises(InputError, match="has format 2; this batchlab reads note files up to format 1"):
        Format("note", Note).read(tmp_path / "new")
