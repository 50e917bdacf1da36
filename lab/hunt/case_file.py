"""The case file that a hunt writes for a finding."""

from lab.case.schema import is_public
from lab.hunt.shrink import Shrunk
from lab.hunt.vocabulary import Content
from lab.release.release import Release
from lab.report import words


def of_finding(shrunk: Shrunk, release: Release) -> Content:
    death, content = shrunk.failure.example, shrunk.content
    shrinking = "shrunk" if shrunk.finished else "partly shrunk (`batchlab shrink` can go on)"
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
