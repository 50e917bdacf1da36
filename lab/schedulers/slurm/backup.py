"""The component `backup`: a second slurmctld on the node ctl2, which shares the first one's state."""

from lab.schedulers.component import Component
from lab.schedulers.layout import NodeSpec, RenderContext
from lab.schedulers.slurm.paths import STATE


class Backup(Component):
    """`lab.schedulers.component.Component` describes its members."""

    name = "backup"
    since = "18.08"
    nodes = (NodeSpec("ctl2", ("manager", "backup"), ("munged", "slurmctld")),)

    def shared_folder(self, node: NodeSpec) -> str | None:
        return STATE if "manager" in node.roles else None

    def settings(self, context: RenderContext, node: NodeSpec) -> str:
        # Slurm's own timeout is two minutes. Whichever controller is in charge must add to one record of jobs.
        timeout = "" if context.is_at_a_site and context.has_stock_timers else "SlurmctldTimeout=10\n"
        return f"{timeout}JobCompLoc={STATE}/jobcomp.txt" if node.shares_config else ""

    def prerequisite(self, context: RenderContext, node: NodeSpec) -> str:
        # Two that start at the same moment wait half a minute for each other.
        return ": </dev/tcp/ctl/6817 && sinfo >/dev/null" if node in self.nodes else "true"

    def ready(self, context: RenderContext) -> str:
        return ": </dev/tcp/ctl2/6817"
