"""From the command to the first finished job, against the floor and against HTCondor's stock timers."""

import json
import statistics
import sys
import tempfile
from pathlib import Path

from common import BATCHLAB, Targets, best, running

from lab import schedulers
from lab.case import load, templates
from lab.case.steps import Submit
from lab.node.files import File, archive
from lab.node.paths import HOME, SEARCH_PATH, USER_ID
from lab.pool.pool import boot_order
from lab.release import image
from lab.runtime import labels
from lab.runtime.connection import connect
from lab.runtime.docker import limits
from lab.runtime.docker.engine import NO_HOST_ADDRESS, NODE_OPTIONS
from lab.runtime.node import until_success
from lab.schedulers.layout import Layout, RenderContext

HERE = Path(__file__).parent
CASE = HERE / "first-job.yaml"
ROUNDS = 7


def write_recipe(folder: Path, *, stock_timers: bool) -> Path:
    """The containers, config, readiness check and job of a trial, without the lab's supervisor and log mirror."""
    release, condor = (
        image.ensure_image(connect(), image.ImageRequest("debian:trixie", "htcondor")),
        schedulers.named("htcondor"),
    )
    context = RenderContext(
        Layout(), condor.nodes(Layout()), release.version, "a key for the benchmark", stock_timers
    )
    case = load.load_validated(CASE)
    name, text = templates.job_file(case, Submit.model_validate(load.to_dict(case)["steps"][0]))
    folder.mkdir()
    commands = {}
    for node in boot_order(context.nodes):
        files = condor.files(context, node, []) | {f"{HOME}/{name}": File(text, uid=USER_ID)}
        (folder / f"{node.name}.tar").write_bytes(archive(files))
        [master] = condor.services(context, node)
        commands[node.name] = (
            f"until {master.after or ':'}; do sleep 0.02; done; exec {' '.join(master.argv)}"
        )
    common = {
        "image": release.image_id,
        "labels": labels.for_pool("floor"),
        "dns": ["127.0.0.1"],
        "ulimits": limits.for_engine(is_rootless=False, is_local=True),
        **NODE_OPTIONS,
    }
    recipe = {
        "network": "batchlab-floor",
        "isolation": {"internal": True, "options": NO_HOST_ADDRESS, "labels": common["labels"]},
        "commands": commands,
        "common": common | {"environment": [f"PATH={SEARCH_PATH}", *condor.environment]},
        "job": f"{until_success(condor.ready(context))}; {condor.submit(name)} && condor_wait -wait 600 job.log",
    }
    (folder / "recipe.json").write_text(json.dumps(recipe))
    return folder


def seconds_until(text: str, *command: object) -> float:
    with running(command) as process:
        return process.until(text)


def main() -> None:
    targets = Targets()
    for command in ("--help", "cases"):
        targets.at_most(f"seconds for {command}", best([*BATCHLAB, command], of=5).seconds, 0.3)
    with tempfile.TemporaryDirectory() as scratch:
        floor = write_recipe(Path(scratch, "floor"), stock_timers=False)
        stock = write_recipe(Path(scratch, "stock"), stock_timers=True)
        script = (sys.executable, HERE / "floor.py")
        times: dict[str, list[float]] = {"batchlab": [], "floor": [], "baseline": []}
        for number in range(ROUNDS):
            times["batchlab"].append(
                seconds_until("Watching for", *BATCHLAB, "repro", CASE, "--out", scratch)
            )
            times["floor"].append(seconds_until("finished", *script, floor))
            if number % 3 == 0:
                times["baseline"].append(seconds_until("finished", *script, stock))
    for name, each in times.items():
        print(f"{name}: median {statistics.median(each):.1f} s, from {min(each):.1f} to {max(each):.1f}")
    ours, least, usual = map(statistics.median, times.values())
    targets.at_most("batchlab / floor", ours / least, 1.2)
    targets.at_least("baseline / batchlab", usual / ours, 3.5)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
