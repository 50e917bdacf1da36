"""Finds and renders the job files that `submit` steps name.

Jinja is slow to import, and listing cases does not need it. So it is imported where it is used.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from lab import settings
from lab.case import spans
from lab.case.schema import Case
from lab.case.steps import Submit
from lab.errors import InputError

MAX_BYTES = 16 * 2**20

# Users' templates that have been rendered, by their text and variables. Each rendering costs a process.
_rendered: dict[tuple[str, str], str] = {}


def job_file(case: Case, step: Submit) -> tuple[str, str]:
    """Return the job file's name and text. A `.j2` file is rendered; any other is taken as it is."""
    if step.text is not None:
        return PurePosixPath(step.submit).name, step.text
    if repr(step) in case.job_files:
        return case.job_files[repr(step)]
    path = _find(case, step)
    if path.suffix != ".j2":
        return path.name, _read(path)
    if _is_shipped(path):
        return path.stem, _render_shipped(path, case, step)
    for _, problem in _render_own(case, {0: (path, step)}):
        raise InputError(problem)
    return path.stem, _rendered[_read(path), repr(_variables(case, step))]


def mistakes(case: Case, steps: Sequence[Submit]) -> Iterator[tuple[int, str]]:
    """Yield the index and the problem of each step whose job file cannot be read or rendered."""
    own, seen = {}, set()
    for index, step in enumerate(steps):
        if step.text is not None or "\0" in step.submit or (step.submit, repr(step.vars)) in seen:
            continue
        seen.add((step.submit, repr(step.vars)))
        try:
            path = _find(case, step)
            if path.suffix == ".j2" and _is_shipped(path):
                _render_shipped(path, case, step)
            elif path.suffix == ".j2":
                own[index] = path, step
        except InputError as error:
            yield index, str(error)
    yield from _render_own(case, own)


def with_job_files(case: Case) -> Case:
    """Return the case with its job files rendered, so that it can run where its folder is not."""
    steps = (part for _, part in case.definition.parts() if isinstance(part, Submit) and part.text is None)
    return replace(case, job_files={repr(step): job_file(case, step) for step in steps})


def _find(case: Case, step: Submit) -> Path:
    for folder in (case.path.parent.resolve(), settings.SUBMIT_TEMPLATES.resolve()):
        try:
            path = (folder / step.submit).resolve()
            if not path.is_relative_to(folder):
                raise InputError(f"'{step.submit}' lies outside the case's folder")
            if not path.is_file():
                continue
            with path.open("rb") as file:
                size = file.seek(0, 2)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(
                f"cannot read '{step.submit[:100]}': {getattr(error, 'strerror', error)}"
            ) from error
        if size > MAX_BYTES:
            raise InputError(f"a job file may be at most {MAX_BYTES >> 20} MiB")
        return path
    shipped = ", ".join(sorted(path.name for path in settings.SUBMIT_TEMPLATES.iterdir()))
    raise InputError(f"no file '{step.submit}' beside the case, nor among the shipped templates ({shipped})")


def _read(path: Path) -> str:
    return path.read_text("utf-8-sig", "replace")


def _is_shipped(path: Path) -> bool:
    return path.parent == settings.SUBMIT_TEMPLATES.resolve()


def _variables(case: Case, step: Submit) -> dict[str, object]:
    return {"workers": case.definition.pool.workers, **step.vars}


def _render_shipped(path: Path, case: Case, step: Submit) -> str:
    from lab.text.templating import render, variables_of

    takes = variables_of(path)
    if unused := sorted(set(step.vars) - takes):
        raise InputError(f"{path.name} has no variable '{unused[0]}'; it has {', '.join(sorted(takes))}")
    variables = _variables(case, step)
    if isinstance(span := variables.get("seconds"), str):
        with suppress(ValueError):  # what is no span is left to `sleep`
            variables["seconds"] = f"{spans.parse(span):.10g}"
    return render(path, variables)


def _render_own(case: Case, steps: dict[int, tuple[Path, Submit]]) -> Iterator[tuple[int, str]]:
    """Render users' templates into `_rendered`, and yield the index and the problem of the first that fails."""
    if not steps:
        return
    from lab.text.template_sandbox import render_all

    paths = {path for path, _ in steps.values()}
    if sum(path.stat().st_size for path in paths) > MAX_BYTES:
        yield min(steps), f"a case's templates may be at most {MAX_BYTES >> 20} MiB together"
        return
    texts = {path: _read(path) for path in paths}
    requests = {
        index: (path.name, texts[path], variables)
        for index, (path, step) in steps.items()
        if (texts[path], repr(variables := _variables(case, step))) not in _rendered
    }
    results = render_all(list(requests.values()))
    for index, (_, text, variables) in requests.items():
        try:
            _rendered[text, repr(variables)] = next(results)
        except InputError as error:
            yield index, str(error)
            return
