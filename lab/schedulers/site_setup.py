"""What a site adds to the nodes of a pool."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lab.node.files import File
from lab.schedulers.roles import Role
from lab.text.masking import NO_SECRETS, Secrets


@dataclass(frozen=True)
class SiteSetup:
    """A site's config and files, by the first role of each kind of node. They stay in memory and in the nodes."""

    config: Mapping[Role, str] = field(default_factory=dict, repr=False)
    files: Mapping[Role, Mapping[str, File]] = field(default_factory=dict, repr=False)
    checksums: Mapping[str, str] = field(default_factory=dict)
    """The SHA-256 of each of the site's files by its name, which is all that a run folder keeps of them."""
    secrets: Secrets = field(default=NO_SECRETS, repr=False, compare=False)

    def secrets_in_nodes(self) -> tuple[frozenset[str], frozenset[str]]:
        """Return the secret phrases and words that the nodes have anyway. Those of a key that stays behind are not."""
        files = {file.data.decode(errors="replace") for own in self.files.values() for file in own.values()}
        text = "\n".join([*self.config.values(), *files])
        phrases, words = (frozenset(each for each in kind if each in text) for kind in self.secrets.texts)
        return phrases, words


NO_SITE = SiteSetup()
