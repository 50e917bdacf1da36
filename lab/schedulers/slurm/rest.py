"""The component `rest`: slurmrestd on ctl:6820, which takes the tokens that `scontrol token` gives."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from lab.node.files import File
from lab.node.kind import Service
from lab.node.paths import BOOT_SCRIPTS
from lab.schedulers.component import Component, Layer
from lab.schedulers.layout import NodeSpec, RenderContext
from lab.schedulers.slurm.paths import FOLDER, LAYERS, LOGS

PORT = 6820
# Without a database, the plugin for /slurmdb gives up. Before 23.11, each version of the API was a plugin.
# An upgrade changes the release under the service, so the node chooses.
_WITHOUT_A_DATABASE = """
    case $(sinfo -V) in
    *21.08*) plugin=v0.0.37 ;; *22.05*) plugin=v0.0.38 ;; *23.02*) plugin=v0.0.39 ;; *) plugin=slurmctld ;;
    esac
    export SLURMRESTD_OPENAPI_PLUGINS=$plugin
"""
_KEY = f"{FOLDER}/jwt_hs256.key"
# It refuses to run as root or as the Slurm user, logs to standard error alone, and would make namespaces, which no
# node may. With SLURM_JWT set it passes each client's token on.
_WRAPPER = f"""
    export SLURM_JWT=daemon SLURMRESTD_SECURITY=disable_unshare_sysv,disable_unshare_files
    exec setpriv --reuid=slurmrestd --regid=slurmrestd --clear-groups "$@" 2>> {LOGS}/slurmrestd.log
"""


class Rest(Component):
    """`lab.schedulers.component.Component` describes its members."""

    name = "rest"
    since = "21.08"  # before that, it cannot be told to do without namespaces
    submit_daemons = ("slurmrestd",)

    def is_installed_on(self, node: NodeSpec) -> bool:
        return not node.is_only_a_worker  # slurmctld and slurmdbd check the tokens

    def layers(self) -> Sequence[Layer]:
        client = File(Path(__file__).with_name("slurm_api.sh").read_text(), mode=0o755)
        return (Layer(LAYERS / "rest.yml", "slurmrestd", files={"/usr/local/bin/slurm-api": client}),)

    def settings(self, context: RenderContext, node: NodeSpec) -> str:
        return f"AuthAltTypes=auth/jwt\nAuthAltParameters=jwt_key={_KEY}"

    def files(self, context: RenderContext, node: NodeSpec, overrides: Sequence[str]) -> dict[str, File]:
        if not self.is_installed_on(node):
            return {}
        key = hashlib.sha256(f"jwt {context.secret}".encode()).hexdigest()
        return {_KEY: File(key, mode=0o600), f"{BOOT_SCRIPTS}/jwt-key.sh": File(f"chown slurm {_KEY}\n")}

    def services(self, context: RenderContext, node: NodeSpec) -> tuple[Service, ...]:
        if "slurmrestd" not in node.daemons:
            return ()
        plugins = "" if "accounting" in context.layout.components else _WITHOUT_A_DATABASE
        argv = ("slurmrestd", "-v", "-a", "rest_auth/jwt", f"0.0.0.0:{PORT}")
        return (Service("slurmrestd", argv, wrapper=("bash", "-c", plugins + _WRAPPER, "-")),)

    def ready(self, context: RenderContext) -> str:
        return (
            f"{{ : </dev/tcp/ctl/{PORT}; }} 2>/dev/null || {{ echo 'slurmrestd does not listen'; exit 1; }}"
        )
