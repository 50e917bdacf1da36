"""A first run says which images it builds, and `releases --build` builds them beforehand."""

import json
import logging

import pytest
from fake_runtime import FakeRuntime
from typer.testing import CliRunner

from lab.case import load
from lab.cli import images, progress
from lab.cli.main import app
from lab.errors import InputError, Interrupted, LabError
from lab.release.image import ImageRequest

POOLS = ["{}", "{with: accounting}", "{with: accounting, workers: 1}", "{packages: jq}", "{packages: bc}"]


@pytest.fixture
def needs(write_case):
    cases = [load.load_validated(write_case(f"pool: {pool}", "slurm")) for pool in POOLS]
    return images.on_each(["debian:trixie"], "slurm", cases, None)


@pytest.fixture
def releases(runtime, monkeypatch):
    monkeypatch.setattr("lab.runtime.connection.connect", lambda: runtime)
    return lambda *arguments: CliRunner().invoke(
        app, ["releases", "--scheduler", "slurm", *map(str, arguments)]
    )


def test_the_images_that_are_announced_are_those_that_get_built(runtime, needs, capsys):
    with progress.shown():
        images.announce(runtime, needs)
    assert "up to 4 images" in (said := capsys.readouterr().err)
    assert "slurm from debian:trixie: accounting, database, packages (2 variants)" in said
    assert not runtime.layers and not runtime.containers

    with progress.shown():
        assert images.build(runtime, needs) == ([], [])
    assert "Image 4 of 4: " in capsys.readouterr().err
    assert len(runtime.layers) == 4

    with progress.shown():
        images.announce(runtime, needs)
    assert capsys.readouterr().err == ""


def test_a_release_that_is_not_cached_counts_with_all_its_layers(needs, monkeypatch, caplog):
    monkeypatch.setattr(FakeRuntime, "find_image", lambda *_: None)
    with caplog.at_level(logging.INFO, "lab"):
        images.announce(FakeRuntime(), needs)
    assert "up to 5 images" in caplog.text and "the release with its base, accounting" in caplog.text


def test_an_unknown_release_is_left_to_a_run_that_can_go_on_without_it(runtime):
    unknown = [images.Need(ImageRequest("trixie!", "slurm"), [])]
    images.announce(runtime, unknown)
    with pytest.raises(InputError, match="unknown release"):
        images.announce(runtime, unknown, strict=True)


def test_an_image_that_several_threads_waited_for_counts_once(capsys):
    with progress.shown():
        for tag in ("a", "a", "b"):
            logging.getLogger("lab").info("%s is ready", tag, extra={"new_image": tag})
    lines = capsys.readouterr().err.splitlines()
    assert [line.partition("s  ")[2] for line in lines] == ["Image 1: a is ready", "Image 2: b is ready"]


def test_a_layer_that_a_release_cannot_have_is_a_note(runtime, releases, write_case):
    runtime.on("recipe rest", lambda node: (1, "slurmrestd"))
    ran = releases("--build", "--case", write_case("pool: {with: rest}", "slurm"), "--json")
    assert ran.exit_code == 0
    assert json.loads(ran.stdout)["notes"] == [
        "Not built, since slurm 24.11.5 (debian:trixie) lacks slurmrestd"
    ]


def test_a_build_that_fails_is_an_error_once_the_others_are_done(runtime, releases, write_case, tmp_path):
    runtime.on("recipe rest", lambda node: (2, "the mirror is down"))
    write_case("pool: {with: rest}", "slurm", "first")
    write_case("pool: {packages: jq}", "slurm", "second")
    error = releases("--build", "--case", tmp_path).exception
    assert type(error) is LabError and "the mirror is down" in str(error)
    assert len(runtime.layers) == 1


@pytest.mark.parametrize(
    ("command", "amount"),
    [
        ("repro CASE", "up to 3 images"),
        ("up CASE", "up to 3 images"),
        ("shrink CASE --minutes 90s", "up to 3 images"),
        ("matrix --case CASE --release debian:trixie --release debian:sid", "up to 6 images"),
        ("matrix --case CASE --release debian:trixie --release debian:sid --shard 1/2", "up to 3 images"),
        ("nightly --case CASE --case accounting/accounts --hunt 1h", "up to 8 images"),
        ("hunt --scheduler slurm --against debian:sid --minutes 1m", "2 images"),
        ("compare --scheduler slurm --case accounts --from debian:trixie --to debian:sid", "up to 8 images"),
        ("upgrade --scheduler slurm --case CASE --from debian:trixie --to debian:sid", "up to 6 images"),
    ],
)
def test_a_command_says_how_many_images_it_lacks_before_the_first_build(
    runtime, write_case, monkeypatch, command, amount
):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("lab.runtime.connection.connect", lambda: runtime)
    monkeypatch.setattr(runtime, "find_image", lambda _: None)
    monkeypatch.setattr("lab.release.base.ensure_base", interrupt)
    case = write_case("pool: {with: accounting}\nfailure: {signal: 11}", "slurm")
    ran = CliRunner().invoke(app, command.replace("CASE", str(case)).split())
    assert isinstance(ran.exception, Interrupted)
    assert f"This builds {amount}," in ran.output.splitlines()[0]
