"""Gives a case's pool a site's config."""

from dataclasses import replace

from lab import schedulers
from lab.case import document, load
from lab.case.schema import Case
from lab.node.paths import SEARCH_PATH
from lab.site.site import JOB_OPTIONS, Site

_SET_BY_A_SITE = ("files", "environment", "single_node", "with", "gpus")
_WRAPPERS = "/opt/job-options/bin"
_WRAPPER = f"""#!/bin/bash
mapfile -t options < {JOB_OPTIONS}
tool=$(PATH={SEARCH_PATH} type -P "${{0##*/}}")
"""


def at_site(case: Case, site: Site, *, whole: bool = False) -> Case:
    """Return a case with the site's config under its own, and with submit tools that add the site's job options.

    Steps name the lab's own nodes and daemons, so only a `whole` site brings its own as well.
    """
    pool = case.definition.pool
    if site.job_options:
        bodies = schedulers.named(case.definition.scheduler).config_format().submit_tools
        tools = {f"{_WRAPPERS}/{name}": _WRAPPER + body for name, body in bodies.items()}
        files = {**pool.files, "all": tools | pool.files.get("all", {})}
        environment = {"PATH": f"{_WRAPPERS}:{SEARCH_PATH}", **pool.environment}
        pool = pool.model_copy(update={"files": files, "environment": environment})
    if site.kept:  # each role has its own config
        pool = site.equipped(pool.model_copy(update={"single_node": False}))
    content = load.to_dict(case)
    changes = {key: value for key, value in pool.model_dump(mode="json").items() if key in _SET_BY_A_SITE}
    source = document.dump(content | {"pool": (content.get("pool") or {}) | changes})
    definition = case.definition.model_copy(update={"pool": pool})
    return replace(case, source=source, definition=definition, site=site.setup(None if whole else pool))
