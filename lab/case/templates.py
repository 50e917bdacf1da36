"""Finds and renders the job files that `submit` steps name."""

from pathlib import PurePosixPath

from lab import settings
from lab.case.schema import Case
from lab.case.steps import Submit
from lab.errors import InputError


def job_file(case: Case, step: Submit) -> tuple[str, str]:
    """Return the job file's name and text. A `.j2` file is rendered; any other is taken as it is."""
    # Jinja is slow to import, and listing cases does not need it.
    from lab.templating import render, variables_of

    if step.text is not None:
        return PurePosixPath(step.submit).name, step.text
    for folder in (case.path.parent.resolve(), settings.SUBMIT_TEMPLATES.resolve()):
        path = (folder / step.submit).resolve()
        if not path.is_relative_to(folder):
            raise InputError(f"'{step.submit}' lies outside the case's folder")
        if path.is_file() and path.suffix == ".j2":
            takes = (
                variables_of(path) if path.parent == settings.SUBMIT_TEMPLATES.resolve() else set(step.vars)
            )
            if unused := sorted(set(step.vars) - takes):
                raise InputError(
                    f"{path.name} has no variable '{unused[0]}'; it has {', '.join(sorted(takes))}"
                )
            return path.stem, render(path, {"workers": case.definition.pool.workers, **step.vars})
        if path.is_file():
            return path.name, path.read_text("utf-8-sig", "replace")
    shipped = ", ".join(sorted(path.name for path in settings.SUBMIT_TEMPLATES.iterdir()))
    raise InputError(f"no file '{step.submit}' beside the case, nor among the shipped templates ({shipped})")
