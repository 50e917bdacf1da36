"""The config of each node of a pool, as it stands now."""

from dataclasses import dataclass, replace

from lab import schedulers, settings
from lab.case import memcheck
from lab.case.pool_spec import PoolSpec
from lab.node.agent import watch
from lab.node.files import File
from lab.node.kind import CONTAINER, GUEST, Service
from lab.node.paths import AGENT, BOOT_SCRIPTS, USER, home_of
from lab.schedulers.layout import Layout, NodeSpec, RenderContext
from lab.schedulers.protocol import Scheduler, components_of
from lab.schedulers.site_setup import SiteSetup

_NOT_STORED = "# The site's own settings stand here. They are not stored."
# preload/memcheck.h puts each program under valgrind that has a file of its name here.
_MEMCHECK = "/etc/batchlab/memcheck"


@dataclass(frozen=True)
class NodeConfig:
    """Everything that one node's config files are rendered from."""

    scheduler: Scheduler
    node: NodeSpec
    context: RenderContext
    overrides: tuple[str, ...]
    extra_files: dict[str, File]
    site: SiteSetup

    @property
    def version(self) -> str:
        """Return the version that the config is written for."""
        return self.context.version

    def scheduler_files(self) -> dict[str, File]:
        """Render the config files of the scheduler and of its components."""
        files = self.scheduler.files(self.context, self.node, self.overrides)
        for component in components_of(self.scheduler, self.context.layout):
            files |= component.files(self.context, self.node, self.overrides)
        return files

    def files(self) -> dict[str, File]:
        """Render every file that the lab puts into the node."""
        return self.scheduler_files() | self.extra_files

    def files_to_store(self) -> dict[str, File]:
        """Render the node's files for a run folder, which must hold nothing of a site's."""
        role = self.node.roles[0]
        overrides = tuple(
            _NOT_STORED if text == self.site.config.get(role) else text for text in self.overrides
        )
        own = {
            path: file for path, file in self.extra_files.items() if path not in self.site.files.get(role, {})
        }
        return replace(self, overrides=overrides, extra_files=own).files()

    def first_command(self, *, daemons: bool) -> list[str]:
        """Return the command with which the node's init takes up its services, or none of them."""
        return (GUEST if self.node.is_guest else CONTAINER).init.boot(self.services() if daemons else ())

    def services(self) -> list[Service]:
        """Return the processes that the node's init runs."""
        services = list(self.scheduler.services(self.context, self.node))
        for component in components_of(self.scheduler, self.context.layout):
            services += component.services(self.context, self.node)
        return services


def node_config(
    scheduler: Scheduler, node: NodeSpec, context: RenderContext, spec: PoolSpec, site: SiteSetup
) -> NodeConfig:
    """Return the config that a node starts with. The pool's own settings and files win over the site's."""
    own = [component.settings(context, node) for component in components_of(scheduler, context.layout)]
    if spec.memcheck and node.shares_config:
        own.append(scheduler.memcheck_config)
    if spec.jumps and node.shares_config:
        own.append(scheduler.jump_config)
    own.append(site.config.get(node.roles[0], ""))
    if spec.first_job_id and node.shares_config:
        own.append(scheduler.suite_profile().first_id.format(id=spec.first_job_id))
    under_valgrind = {
        f"{_MEMCHECK}/{daemon.program}": File("") for daemon in memcheck.chosen(scheduler, spec)
    }
    files = dict(site.files.get(node.roles[0], {}))
    files |= _add_users(context.layout) | spec.files_of(node) | under_valgrind
    return NodeConfig(scheduler, node, context, (*filter(None, own), *spec.config_of(node)), files, site)


def _add_users(layout: Layout) -> dict[str, File]:
    """Return the boot script that adds the users whom the image lacks. A home may be there already."""
    users = " ".join(f"{name}:{uid}:{home_of(name)}" for name, uid in layout.users.items() if name != USER)
    return {f"{BOOT_SCRIPTS}/0-users.sh": File(f"python3 -IS {AGENT}/users.py {users}\n")} if users else {}


def agent_files() -> dict[str, File]:
    """Return the scripts of lab/node/agent by their paths in a node, with the list of tools that watch.py reads."""
    folder = settings.PACKAGE / "node/agent"
    found = {script.name: File(script.read_bytes()) for script in folder.glob("[a-z]*.py")}
    found |= {script.name: File(script.read_bytes(), mode=0o755) for script in folder.glob("*.sh")}
    found[watch.TOOLS] = File(schedulers.LOGS.tools)
    return {f"{AGENT}/{name}": file for name, file in found.items()}
