"""Names each of a site's files that is not in force, and says whether it may hold config that nobody read."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.site_format import ConfigFormat, Setting
from lab.site.folder import is_a_backup
from lab.site.secrets import is_key
from lab.site.site import Treatment


@dataclass(frozen=True)
class LeftOut:
    """A file that the pool's daemons do not get as config, and that nothing else is known to use."""

    file: SiteFile
    why: str
    treatment: Treatment | None = None
    """This is how its lines count, if they are settings."""


def files_left_out(
    everything: Sequence[SiteFile],
    trees: Collection[Tree],
    settings: Sequence[Setting],
    config_format: ConfigFormat,
) -> Iterator[LeftOut]:
    """Yield each file that is neither read as config, nor a key, nor a script or a file that something names."""
    read = {file.shown: file for tree in trees for file in tree.config_files}
    given = {file.shown for tree in trees for file in tree.files}
    skipped = {file.shown for tree in trees for file in tree.passed_over}
    texts = [setting.value for setting in settings] + [file.text for file in everything if file.is_code]
    named = {word for text in texts for word in re.findall(r"[\w.+-]+", text)}
    copies = {(file.path.name, file.data) for file in read.values()}
    for file in {file.shown: file for file in everything if file.shown not in read}.values():
        name = file.path.name
        if file.shown in skipped:
            yield LeftOut(file, "the scheduler skips a file of this name")
        elif is_key(file) or (name, file.data) in copies:
            continue
        elif file.shown not in given and file.role is None:
            yield LeftOut(file, "each role has its own file of this name")
        elif file.shown in given and re.fullmatch(config_format.side_files, name):
            yield LeftOut(file, "this file cannot work in the lab, so it is only parsed", "parsed_only")
        elif is_a_backup(file) and name not in named:
            yield LeftOut(file, "it is hidden or a backup, and the scheduler does not read it")
        elif config_format.looks_like_config(file) and (name not in named or file.shown not in given):
            yield LeftOut(
                file, "it looks like config, and the scheduler would not read it where it lies", "unread"
            )
        elif file.shown not in given:
            yield LeftOut(file, "no node of the lab gets it")
        elif name not in named and not file.is_code and not re.search(r"\.service(\.d/|$)", str(file.path)):
            yield LeftOut(file, "no setting, include or script names it")
