"""How often a catalog crash's real fix is among triage's candidates, and what the index costs.

    bench/candidates.py htcondor=CLONE slurm=CLONE

A look-up never sees the catalog. A crash whose logs are not among the tests' fixtures is reproduced first.
"""

import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from common import BATCHLAB, Targets, best, cost

from lab.case.schema import Case
from lab.catalog import catalog

LOGS = Path(__file__).parent.parent / "tests/fixtures/logs"


def evidence(case: Case) -> list[str]:
    """Return the arguments with which triage reads the case's crash."""
    for version, verdict in case.definition.tested_on.items():
        if verdict == "reproduced" and (LOGS / case.name / version).is_dir():
            return [str(LOGS / case.name / version), "--version", version]
    return [json.loads(cost([*BATCHLAB, "repro", case.name, "--json"]).output)["run_dir"]]


def is_the_fix(candidate: dict[str, Any], case: Case) -> bool:
    """Return whether the case's references name the candidate's ticket or commit."""
    words = re.findall(r"[\w-]+", " ".join(case.definition.references))
    is_the_commit = any(len(word) >= 7 and candidate["commit"].startswith(word) for word in words)
    return is_the_commit or candidate["ticket"] in words


def main() -> None:
    targets = Targets()
    found: dict[bool, list[bool]] = {True: [], False: []}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BATCHLAB_RUNS"] = scratch
        crashes = [
            (case, evidence(case))
            for case in catalog.cases()
            if case.definition.fixed_in
            and any(
                (each.frames or each.message) and each.implied_kind != "check"
                for each in case.definition.failure
            )
        ]
        os.environ["BATCHLAB_CACHE"] = scratch
        sample = [*BATCHLAB, "triage", LOGS / "parallel-nonexistent/23.9.6"]
        without = best(sample).seconds
        for scheduler, _, clone in (argument.partition("=") for argument in sys.argv[1:]):
            built = cost([*BATCHLAB, "index", "--scheduler", scheduler, "--source", clone])
            print(built.output, end="")
            targets.at_most(f"seconds to index {scheduler}", built.seconds, 300)
        targets.at_most("seconds that a look-up adds", best(sample).seconds - without, 1)
        for case, arguments in crashes:
            failures = json.loads(cost([*BATCHLAB, "triage", "--json", *arguments]).output)["failures"]
            failure = next(each for each in failures if case.name in each["known"])
            hits = [is_the_fix(candidate, case) for candidate in failure["candidates"]]
            found[bool(failure["frames"])].append(any(hits))
            place = f"candidate {hits.index(True) + 1}" if any(hits) else "missed"
            print(
                f"{case.name} ({'stack' if failure['frames'] else 'message'}): {place} of {len(hits)}",
                flush=True,
            )
    print(
        f"With a stack: {sum(found[True])} of {len(found[True])}; without: {sum(found[False])} of {len(found[False])}"
    )
    targets.at_least(
        "share of the stacks whose fix is a candidate", sum(found[True]) / len(found[True]), 0.75
    )
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
