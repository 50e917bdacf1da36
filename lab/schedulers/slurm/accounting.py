"""The component `accounting`: slurmdbd and MariaDB on a node `db`, with an association for every user."""

from collections.abc import Sequence
from pathlib import Path

from lab.node.files import File
from lab.node.kind import Service
from lab.node.paths import USER
from lab.schedulers.component import Component, Layer
from lab.schedulers.layout import NodeSpec, RenderContext
from lab.schedulers.slurm.paths import FOLDER, LAYERS, LOGS, MUNGE_IS_UP

_CONF = f"{FOLDER}/slurmdbd.conf"
ADD_USERS = "/etc/batchlab/add-associations"
_PENDING = "/run/associations-pending"
_DEFAULTS = f"""\
# batchlab's defaults. A case's own lines for the node db replace those that set the same thing.
DbdHost=localhost
SlurmUser=slurm
AuthType=auth/munge
LogFile={LOGS}/slurmdbd.log
PidFile=/run/slurmdbd.pid
StorageType=accounting_storage/mysql
StorageHost=localhost
StorageUser=slurm
StorageLoc=slurm_acct_db
"""
# slurmdbd refuses any other mode or owner, and the uid of its user differs between images.
PROTECT_CONFIG = f"chown slurm {_CONF} && chmod 600 {_CONF}"


class Accounting(Component):
    """`lab.schedulers.component.Component` describes its members."""

    name = "accounting"
    nodes = (NodeSpec("db", ("database",), ("munged", "mariadbd", "slurmdbd"), shares_config=False),)

    def layers(self) -> Sequence[Layer]:
        # Making the tables takes longer than the rest of a pool needs to start, so they are in the image.
        files = {_CONF: File(_DEFAULTS), ADD_USERS: _add_users_script()}
        variables = {"add_users": ADD_USERS, "user": USER}
        return (
            Layer(LAYERS / "accounting.yml", "slurmdbd and MariaDB"),
            Layer(LAYERS / "database.yml", "the accounting database", variables, files, runs_daemons=True),
        )

    def settings(self, context: RenderContext, node: NodeSpec) -> str:
        is_wanted = context.layout.gpus and node.shares_config and not context.is_at_a_site
        return "AccountingStorageTRES=gres/gpu" if is_wanted else ""

    def files(self, context: RenderContext, node: NodeSpec, overrides: Sequence[str]) -> dict[str, File]:
        from lab.schedulers.slurm import config

        if node in self.nodes:
            return {_CONF: File(config.merged(_DEFAULTS, *overrides))}
        return {ADD_USERS: _add_users_script()} if "submit" in node.roles else {}

    def services(self, context: RenderContext, node: NodeSpec) -> tuple[Service, ...]:
        if node not in self.nodes:
            return ()
        return (
            # With no grant tables, it takes whatever database, user and password a case gives slurmdbd.
            Service("mariadbd", ("mariadbd", "--skip-grant-tables")),
            Service(
                "slurmdbd",
                ("slurmdbd", "-D"),
                after=f"{MUNGE_IS_UP} && : </dev/tcp/127.0.0.1/3306",
                wrapper=("bash", "-c", f'{PROTECT_CONFIG} && exec "$@"', "-"),
            ),
        )

    def prerequisite(self, context: RenderContext, node: NodeSpec) -> str:
        if "submit" not in node.roles:
            return "true"
        add = f"{ADD_USERS} {' '.join(context.layout.users)}"
        # With auth/slurm, sacctmgr gets its credential from slurmctld, so it cannot come first.
        later = f"touch {_PENDING} && setsid -f bash -c 'until {add}; do sleep 1; done; rm {_PENDING}' &>/dev/null"
        needs_the_controller = f"grep -qiE '^AuthType *= *auth/slurm' {FOLDER}/slurm.conf"
        return f": </dev/tcp/db/6819 && if {needs_the_controller}; then {later}; else {add}; fi"

    def ready(self, context: RenderContext) -> str:
        return f"""
            [ ! -e {_PENDING} ] || {{ echo "the users have no associations yet"; exit 1; }}
            ports=$(sacctmgr --noheader --parsable2 show clusters format=ControlPort 2>/dev/null) ||
                {{ echo "slurmdbd on db does not answer, and slurmctld waits for it"; exit 1; }}
            grep -q '^[1-9]' <<< $ports || {{ echo "slurmctld has not registered with slurmdbd"; exit 1; }}
        """


def _add_users_script() -> File:
    return File(Path(__file__).with_name("add_associations.sh").read_text(), mode=0o755)
