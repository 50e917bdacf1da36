"""HTCondor's components. The master starts their daemons, so each is some settings and a layer."""

from collections.abc import Sequence
from pathlib import Path

from packaging.version import Version

from lab.node.files import File
from lab.schedulers.component import Component, Layer, SharedHome
from lab.schedulers.htcondor.daemons import ask
from lab.schedulers.layout import NodeSpec, RenderContext

_LAYERS = Path(__file__).parent / "image/layers"
_CREDENTIALS = "/var/lib/condor/oauth_credentials"
_CREDD = f"""\
SEC_CREDENTIAL_DIRECTORY_OAUTH = {_CREDENTIALS}
TRUST_CREDENTIAL_DIRECTORY = true
CREDMON_OAUTH_LOG = $(LOG)/CredMonOAuthLog
LOCAL_CREDMON_PROVIDER_NAME = scitokens
LOCAL_CREDMON_TOKEN_AUDIENCE = https://batchlab
"""


class Credd(Component):
    """The credd, and HTCondor's own credmon as a local issuer, which signs a SciToken for a job that asks."""

    name = "credd"
    since = "9.0"
    submit_daemons = ("credd", "credmon_oauth")

    def layers(self) -> Sequence[Layer]:
        import importlib.metadata  # it is slow to import, and few commands need it

        # The credmon signs with the scitokens library, which Debian lacks. It is plain Python, so ours will do.
        library = {
            f"/opt/delivery/{file}": File(file.read_binary())
            for file in importlib.metadata.files("scitokens") or ()
            if file.parts[0] == "scitokens" and file.suffix == ".py"
        }
        return (Layer(_LAYERS / "credd.yml", "what the credmon needs", files=library),)

    def settings(self, context: RenderContext, node: NodeSpec) -> str:
        return _CREDD if "credd" in node.daemons else ""

    def files(self, context: RenderContext, node: NodeSpec, overrides: Sequence[str]) -> dict[str, File]:
        if "credd" not in node.daemons or Version(context.version) >= Version("24.5"):
            return {}
        # An older credd sends a user who has no such file to a web page, even for a local issuer.
        return {
            f"{_CREDENTIALS}/{user}/scitokens.top": File("{}", mode=0o600) for user in context.layout.users
        }

    def ready(self, context: RenderContext) -> str:
        return f"""
            [ $(pgrep -cx condor_credmon_) -ge 2 ] || {{ echo "the credmon has not started its scanner"; exit 1; }}
            ready=$(condor_status -any -constraint 'MyType == "CredD"' -af Name | wc -l)
            [ $ready -ge {context.layout.submit_nodes} ] || {{ echo "the collector lacks the ad of a credd"; exit 1; }}
        """


class JobRouter(Component):
    """The job router. It has no route until the case's config gives it one."""

    name = "job-router"
    submit_daemons = ("job_router",)

    def layers(self) -> Sequence[Layer]:
        return (Layer(_LAYERS / "job-router.yml", "the job router"),)

    def settings(self, context: RenderContext, node: NodeSpec) -> str:
        is_the_sites = context.is_at_a_site and context.has_stock_timers
        return "JOB_ROUTER_POLLING_PERIOD = 2" if "job_router" in node.daemons and not is_the_sites else ""

    def ready(self, context: RenderContext) -> str:
        return ask("job_router", "DAEMON_LIST")


COMPONENTS = {each.name: each for each in (Credd(), JobRouter(), SharedHome("FILESYSTEM_DOMAIN = batchlab"))}
