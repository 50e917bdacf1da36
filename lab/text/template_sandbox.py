"""Renders users' templates in a process of its own, whose time and memory are limited.

Jinja's sandbox keeps a template from reaching outside, but not from looping or allocating without end.
"""

import json
import pickle
import resource
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from lab.errors import InputError
from lab.text.templating import render_text

CPU_SECONDS = 2
MEMORY = 384 * 2**20
MAX_CHARACTERS = 16 * 2**20

Request = tuple[str, str, Mapping[str, object]]
"""A template's name, its text and its variables."""


def render_all(requests: Sequence[Request]) -> Iterator[str]:
    """Yield each rendered text, and raise InputError at the first that fails. The limits are for all together."""
    ran = subprocess.run(
        [sys.executable, "-P", "-m", __name__], input=pickle.dumps(requests), capture_output=True
    )
    answers = iter(ran.stdout.split(b"\n")[:-1])
    for name, _, _ in requests:
        if not (line := next(answers, None)):
            if ran.returncode > 0:
                raise InputError(
                    f"cannot render {name}: {ran.stderr.decode(errors='replace').strip()[-200:]}"
                )
            raise InputError(f"cannot render {name}: a case's templates may take {CPU_SECONDS} s of CPU time")
        answer = json.loads(line)
        if "error" in answer:
            raise InputError(answer["error"])
        yield answer["text"]


def _main() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    characters = 0
    for name, text, variables in pickle.load(sys.stdin.buffer):
        try:
            rendered = render_text(name, text, variables)
            if (characters := characters + len(rendered)) > MAX_CHARACTERS:
                raise InputError(
                    f"cannot render {name}: a case's templates may give {MAX_CHARACTERS >> 20} MiB"
                )
            answer = {"text": rendered.encode(errors="replace").decode()}
        except InputError as error:
            needs_more = f"cannot render {name}: a template may use {MEMORY >> 20} MiB of memory"
            answer = {"error": needs_more if isinstance(error.__cause__, MemoryError) else str(error)[:500]}
        print(json.dumps(answer), flush=True)
        if "error" in answer:
            return


if __name__ == "__main__":
    _main()
