"""From a failure to the keys of a case that looks for it."""

import re

from lab.case.schema import is_public
from lab.detect import frames
from lab.detect.deaths import Death
from lab.hunt.shrink import Shrunk
from lab.hunt.vocabulary import Content
from lab.release.release import Release
from lab.report import words


def signature(death: Death) -> Content:
    found: Content = {"daemon": death.daemon, "kind": death.kind}
    if death.kind == "signal":
        found |= {"signal": death.signal, "frames": list(frames.telling(death.frames)[:3])}
    elif death.kind != "hang" and death.message:
        # Job ids, pids and addresses differ each time.
        parts = re.split(r"0x[0-9a-f]+|\d+", death.message[:100])
        found["message"] = r"\w+".join(re.sub(r"([\\^$.|?*+()\[\]{}])", r"\\\1", part) for part in parts)
    return {key: value for key, value in found.items() if value}


def of_finding(shrunk: Shrunk, release: Release) -> Content:
    death, content = shrunk.failure.example, shrunk.content
    shrinking = "shrunk" if shrunk.finished else "shrunk until the time ran out"
    description = (
        f"{content['title']} found this. Once {shrinking}, it hit in {shrunk.hits} of {shrunk.trials} trials.\n"
        "Give it a witness, or it can never be clean on a fixed release.\n"
    ) + f"Run it with --release {release.spec}\n" * (not is_public(release.spec))
    return {
        "format": 1,
        "title": f"The {death.daemon} {words.how(death)}"[:200],
        "description": description,
        "scheduler": release.scheduler,
        "affected": [f"=={release.version}"],
        "unknown": [f"!={release.version}"],
        "tested_on": {release.version: "reproduced"},
        "releases": list(filter(is_public, [release.spec])),
        "trials": shrunk.trials_needed,
    } | {key: value for key, value in content.items() if key != "title"}
