"""Gives a case's pool a site's config."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePosixPath

from lab import schedulers
from lab.case import document, load
from lab.case.schema import Case
from lab.node.paths import SEARCH_PATH
from lab.schedulers.protocol import nodes_of
from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.site_format import ConfigFormat
from lab.site.site import JOB_OPTIONS, Site

_SET_BY_A_SITE = ("config", "files", "environment", "single_node", "with", "gpus")
_WRAPPERS = "/opt/job-options/bin"
_WRAPPER = f"""#!/bin/bash
mapfile -t options < {JOB_OPTIONS}
tool=$(PATH={SEARCH_PATH} type -P "${{0##*/}}")
"""


def for_its_pool(site: Site, case: Case) -> Site:
    """Return the site with its cgroups in force, if all of the case's workers are virtual machines."""
    nodes = nodes_of(schedulers.named(case.definition.scheduler), case.definition.pool.layout)
    return site.in_guests() if {node.is_guest for node in nodes if "worker" in node.roles} == {True} else site


def at_site(case: Case, site: Site, *, whole: bool = False, in_question: Collection[str] = ()) -> Case:
    """Return a case with the site's config under its own, and with submit tools that add the site's job options.

    Steps name the lab's own nodes and daemons, so only a `whole` site brings its own as well. The case leaves
    the settings `in_question` to the site.
    """
    config_format = schedulers.named(case.definition.scheduler).config_format()
    pool, site = case.definition.pool, for_its_pool(site, case)
    if names := {name.lower() for name in in_question}:
        config = {key: _without(text, names, config_format) for key, text in pool.config.items()}
        pool = pool.model_copy(update={"config": config})
    if site.job_options:
        bodies = config_format.submit_tools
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


def _without(config: str, names: Collection[str], config_format: ConfigFormat) -> str:
    """Return config without the settings of these names, but for those that only add to what the site has."""
    file = SiteFile(PurePosixPath("config"), config.encode(), "pool.config")
    settings = list(config_format.settings_in(Tree([file], {}, [file]), (file,)))
    kept = [
        each
        for each in settings
        if each.name.lower() not in names
        or each.adds
        or each.name.startswith("use ")
        or f"$({each.name})".lower() in each.value.lower()
    ]
    return config if kept == settings else "".join(f"{each.text}\n" for each in kept)
