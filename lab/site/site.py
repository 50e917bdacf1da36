"""A site, as the lab hosts it: what its admin wrote, what of that is in force, and what became of the rest."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Literal, Self, get_args

from lab.case.pool_spec import PoolSpec
from lab.case.schema import Precondition
from lab.node.files import File
from lab.node.paths import BOOT_SCRIPTS
from lab.schedulers.roles import Role
from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.site_format import NodeAdaptation, Setting, Values
from lab.schedulers.site_setup import SiteSetup
from lab.text import patterns
from lab.text.masking import NO_SECRETS, Secrets

JOB_OPTIONS, _OPTIONS_OF_ITS_JOBS = "/etc/batchlab/job-options", "/etc/batchlab/site-job-options"
Treatment = Literal["in_force", "adapted", "parsed_only", "unread"]


@dataclass(frozen=True)
class SkippedSetting:
    """The lab did not take this setting, file or task as it is. Its value is left out, since it may be a secret."""

    subject: str
    """The setting, file or task."""
    where: str
    """Where the site has it."""
    why: str
    """Why the lab did not take it as it is."""


@dataclass(frozen=True)
class Coverage:
    """How many of the site's settings ran as written, ran in the lab's way, were only parsed, or were never read."""

    total: int = 0
    """How many settings the site has."""
    in_force: int = 0
    """How many the daemons ran with as written."""
    adapted: int = 0
    """How many got the lab's own value."""
    parsed_only: int = 0
    """How many only the parsers saw."""
    unread: int = 0
    """How many no parser read."""
    exercised: int | None = None
    """On how many something depended that was observed. Only a rehearsal counts these."""

    def __str__(self) -> str:
        if not self.total:
            return "No config of a site's was used, only the lab's own."
        return (
            f"Of the site's {self.total} settings, {self.in_force} were in force ({self.in_force / self.total:.0%}), "
            f"{self.adapted} adapted, {self.parsed_only} only parsed, and {self.unread} unread."
        )


@dataclass(frozen=True)
class Parsed:
    """What each release's own parser said to one of the site's files, or to a plugin that it names."""

    where: str
    old: str | None
    new: str | None
    """Why that release refuses it, or None if it does not."""
    is_same_place: bool
    """Whether the old release's complaint is about the same line."""
    is_fatal: bool = True
    """False if the new release goes on after its complaint."""
    is_silent: bool = False
    """Whether the new release says nothing, and only ignores it."""


@dataclass(frozen=True)
class Site:
    """A site holds the settings that its admin wrote, those that the lab kept, and the files that come along.

    Each mapping is keyed by the first role of a kind of node.
    """

    written: Mapping[Role, Sequence[Setting]] = field(default_factory=dict)
    values: Mapping[Role, Values] = field(default_factory=dict)
    kept: Mapping[Role, Sequence[Setting]] = field(default_factory=dict)
    files: Mapping[Role, Mapping[str, SiteFile]] = field(default_factory=dict, compare=False)
    """The scripts and other files that come along, by their paths in a node."""
    adaptations: Mapping[Role, NodeAdaptation] = field(default_factory=dict, compare=False, repr=False)
    treatments: Mapping[Setting, Treatment] = field(default_factory=dict)
    overridden: Sequence[SkippedSetting] = ()
    not_rehearsed: Sequence[SkippedSetting] = ()
    unread: Sequence[SkippedSetting] = ()
    """The config that may be in force in production, and that nothing read."""
    trees: Mapping[Role, Tree] = field(default_factory=dict, compare=False, repr=False)
    """Each kind of node's files as the site wrote them."""
    parsed: Sequence[Parsed] = ()
    read_by_one_release: Mapping[str, bool] = field(default_factory=dict)
    """The config files that only one of two releases reads, each with whether that is the later one."""
    job_options: Sequence[str] = field(default=(), repr=False)
    """What the site's policy asks of every job."""
    options_of_its_jobs: Sequence[str] = field(default=(), repr=False)
    """The accounting is given every account that these name."""
    checksums: Mapping[str, str] = field(default_factory=dict)
    secrets: Secrets = field(default=NO_SECRETS, repr=False, compare=False)
    worker_kind: str = ""
    """The name of the folder that has its workers' files, if the site has several kinds of worker."""
    other_workers: Sequence["Site"] = field(default=(), repr=False)
    """The same site with each further kind of worker. Only the pool of a replay has those."""
    with_cgroups: "Site | None" = field(default=None, compare=False, repr=False)
    """What becomes of its settings and files where workers have cgroups."""

    @property
    def components(self) -> dict[str, str]:
        """Return the components that the pool needs, each with the name of the setting that asks for it."""
        return {
            name: why
            for adaptation in self.adaptations.values()
            for name, why in adaptation.components.items()
        }

    @property
    def gpus(self) -> int:
        """Return how many GPUs each worker needs."""
        return max((adaptation.gpus for adaptation in self.adaptations.values()), default=0)

    @property
    def names(self) -> set[str]:
        """Return the lower-case names of all the settings that the site makes."""
        written = {setting.name.lower() for settings in self.written.values() for setting in settings}
        return written.union(*self.values.values())

    @property
    def all_files(self) -> list[SiteFile]:
        """Return each of the site's files once."""
        return list({file.shown: file for tree in self.trees.values() for file in tree.files}.values())

    def checksum(self) -> str | None:
        """Return the SHA-256 of the site's files by role and path, which is the same wherever their folder is."""
        listing = sorted(
            f"{role} {file.path} {hashlib.sha256(file.content).hexdigest()}\n"
            for role, tree in self.trees.items()
            for file in tree.files
        )
        return hashlib.sha256("".join(listing).encode(errors="replace")).hexdigest() if listing else None

    def coverage(self) -> Coverage:
        """Count the settings."""
        counts = Counter(self.treatments.values())
        return Coverage(len(self.treatments), *(counts[how] for how in get_args(Treatment)))

    @property
    def in_force(self) -> set[str]:
        """Return the lower-case names of the settings that have the site's own value in the lab."""
        changed = {setting.name.lower() for setting, how in self.treatments.items() if how != "in_force"}
        return {setting.name.lower() for setting in self.treatments} - changed

    def equipped(self, pool: PoolSpec) -> PoolSpec:
        """Return the pool with the components and the GPUs that the site's config needs."""
        components = tuple(dict.fromkeys([*pool.components, *self.components]))
        return pool.model_copy(update={"components": components, "gpus": pool.gpus or self.gpus})

    def setup(self, case_pool: PoolSpec | None = None) -> SiteSetup:
        """Return what the nodes get. The pool of a case has neither the site's further daemons nor its nodes."""
        options = {JOB_OPTIONS: self.job_options, _OPTIONS_OF_ITS_JOBS: self.options_of_its_jobs}
        lists = {path: File("".join(f"{line}\n" for line in lines)) for path, lines in options.items()}
        config, files = {}, {role: dict(lists) for role in get_args(Role)}
        for role, settings in self.kept.items():
            adaptation = self.adaptations[role]
            if case_pool is None:
                texts = [*(setting.text for setting in settings), adaptation.config, adaptation.more_daemons]
            else:
                timers = adaptation.timers if case_pool.timers == "short" else ()
                texts = [adaptation.in_a_case(setting) for setting in settings if setting.key not in timers]
                texts += [adaptation.config, adaptation.for_a_case]
            config[role] = "\n".join(filter(None, texts)) + "\n"
            files[role] |= {path: file.for_a_node() for path, file in self.files[role].items()}
            files[role][f"{BOOT_SCRIPTS}/site.sh"] = File(adaptation.boot_script)
        return SiteSetup(config, files, self.checksums, self.secrets)

    def meets(self, precondition: Precondition) -> bool:
        """Return whether the site's settings meet the precondition, for any kind of node."""
        wanted = precondition.setting.lower()
        found = (
            line
            for values in self.values.values()
            for name, value in values.items()
            if fnmatchcase(name.rpartition(".")[2], wanted)
            for line in value.splitlines()
        )
        return patterns.search_any(precondition.matches, filter(None, found))

    def place_of(self, name: str) -> str | None:
        """Return the file and line that last set this name."""
        places = [
            setting.where
            for settings in self.written.values()
            for setting in settings
            if setting.name.lower() == name.lower()
        ]
        return places[-1] if places else None

    def named_in(self, complaints: Iterable[str], role: Role) -> Setting | None:
        """Return the setting of a kind of node that its daemon complains of, by the first complaint that names one."""
        settings = [setting for setting in reversed(self.kept.get(role, ())) if setting.name]
        for complaint in complaints:
            for setting in settings:
                plugins = re.findall(r"^\w+/(\w{4,})$", setting.value)
                if any(re.search(rf"\b{re.escape(word)}\b", complaint) for word in (setting.name, *plugins)):
                    return setting
        return None

    def without(self, places: Collection[str]) -> Self:
        """Return the site with the settings at these files and lines no longer in force."""
        kept = {role: [each for each in self.kept[role] if each.where not in places] for role in self.kept}
        return replace(self, kept=kept, with_cgroups=self.with_cgroups and self.with_cgroups.without(places))

    def in_guests(self) -> Self:
        """Return the site for a pool whose workers are all virtual machines."""
        if not (other := self.with_cgroups):
            return self
        unread = {setting: how for setting, how in self.treatments.items() if how == "unread"}
        return replace(
            self,
            kept=other.kept,
            files=other.files,
            treatments={**other.treatments, **unread},
            not_rehearsed=other.not_rehearsed,
            with_cgroups=None,
        )
