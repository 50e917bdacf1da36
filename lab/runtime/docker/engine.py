"""Networks, volumes, containers and images, through the Docker SDK."""

import os
import re
import secrets
import shlex
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import docker
from docker.credentials.errors import StoreError
from docker.errors import APIError, DockerException, NotFound
from docker.types import LogConfig, Mount, Ulimit
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from lab import settings
from lab.errors import LabError
from lab.runtime import guest, kvm, link
from lab.runtime.docker import endpoint, errors, limits, terminal
from lab.runtime.docker.container import DockerContainer, label_lines
from lab.runtime.docker.relay import Relay
from lab.runtime.labels import GUEST, NODE
from lab.runtime.node import Node
from lab.runtime.protocol import Container, ContainerSpec, EngineInfo, Image, Listed, Program, Refused

NODE_OPTIONS: dict[str, Any] = {
    "dns_search": ["."],
    "dns_opt": ["timeout:1", "attempts:1"],
    "log_config": LogConfig(type="none"),  # all that a node sends over its link would be kept twice
}
# Even on an internal network the host has an address, through which nodes would reach every service that it runs.
NO_HOST_ADDRESS = {"com.docker.network.bridge.inhibit_ipv4": "true"}
# A guest has its container's address. This setting belongs to the container's own network namespace.
_ANSWERS_NO_ARP = {"sysctls": {"net.ipv4.conf.all.arp_ignore": "8"}}
_WITH_KVM = {"devices": ["/dev/kvm"]}
# Docker's default address pools give about 30 networks.
_NETWORKS = 28
_REMOVAL_SECONDS = 20


class DockerRuntime:
    """The engine that `endpoint.resolve` finds. `lab.runtime.protocol.Runtime` describes its methods."""

    @cached_property
    def _endpoint(self) -> endpoint.Endpoint:
        return endpoint.resolve()

    @property
    def address(self) -> str:
        return self._endpoint.address

    @cached_property
    def _relay(self) -> Relay | None:
        is_plain = not self._endpoint.certificates and not self.address.startswith("ssh:")
        return None if is_plain else Relay(self._endpoint)

    @property
    def _plain_address(self) -> str:
        return self._relay.address if self._relay else self.address

    @cached_property
    def client(self) -> docker.DockerClient:
        """Return the SDK's client, connecting at the first call."""
        try:
            return docker.DockerClient(self._plain_address, timeout=120, max_pool_size=256)
        except errors.SDK_ERRORS as error:
            raise errors.unreachable(
                error, self.address, self._relay.problem if self._relay else None
            ) from error

    @cached_property
    def _is_podman(self) -> bool:
        return "Podman" in str(self.client.version().get("Components"))

    @cached_property
    def _facts(self) -> dict[str, Any]:
        return dict(self.client.info())

    @property
    def ulimits(self) -> list[Ulimit]:
        """Return the resource limits of every container."""
        is_rootless = "name=rootless" in (self._facts.get("SecurityOptions") or ())
        return limits.for_engine(is_rootless=is_rootless, is_local=self.address.startswith("unix:"))

    def _explained(self, doing: str) -> AbstractContextManager[None]:
        return errors.explained(doing, self.address)

    def info(self) -> EngineInfo:
        with self._explained("ask the engine about itself"):
            info = self.client.info()
        architecture = {"amd64": "x86_64", "arm64": "aarch64"}.get(info["Architecture"], info["Architecture"])
        # Podman makes up a new ID for each request, and cloned machines share Docker's.
        place = f"{info['Name']}:{info['DockerRootDir']}"
        return EngineInfo(
            info["ServerVersion"], info.get("OSType", ""), architecture, info["NCPU"], info["MemTotal"], place
        )

    def free_networks(self) -> int:
        with self._explained("list the networks"):
            bridges = [network for network in self.client.api.networks() if network["Driver"] == "bridge"]
        return _NETWORKS - len(bridges)

    def create_network(self, name: str, labels: Mapping[str, str]) -> None:
        with self._explained("create the pool's network"):
            options = None if self._is_podman else NO_HOST_ADDRESS
            self.client.api.create_network(name, internal=True, options=options, labels=dict(labels))

    def create_volume(self, name: str, labels: Mapping[str, str]) -> None:
        with self._explained("create the pool's volume"):
            self.client.api.create_volume(name, labels=dict(labels))

    def why_no_guests(self) -> str | None:
        with self._explained("ask the engine about itself"):
            return (
                "a virtual machine needs a packet socket, which Podman does not allow"
                if self._is_podman
                else None
            )

    def create_container(self, spec: ContainerSpec) -> Container:
        if not spec.is_guest:
            return self._create(spec, self._network_options(spec))
        has_kvm = kvm.works(self.info().id, lambda command: self._succeeds_with_kvm(spec, command))
        carrier = replace(guest.carrier_of(spec, kvm=has_kvm), labels={**spec.labels, GUEST: "1"})
        options = self._network_options(spec) | _ANSWERS_NO_ARP | (_WITH_KVM if has_kvm else {})
        return guest.Guest(self._create(carrier, options), spec.hostname, spec)

    def _succeeds_with_kvm(self, spec: ContainerSpec, command: Sequence[str]) -> bool:
        labels = {key: value for key, value in spec.labels.items() if key != NODE}
        probe = ContainerSpec(f"{spec.name}-kvm", spec.hostname, spec.image, command, labels, None)
        container = self._create(probe, {"network_mode": "none"} | _WITH_KVM)
        try:
            container.start()
            with self._explained("try KVM"):
                return not self.client.api.wait(container.id)["StatusCode"]
        except Refused:  # the engine's machine has no such device
            return False
        finally:
            self.remove_container(Listed(container.id, probe.name, labels))

    def _create(self, spec: ContainerSpec, options: Mapping[str, Any]) -> DockerContainer:
        with self._explained(f"create {spec.hostname} from {spec.image}"):
            if spec.memory and not self._facts.get("MemoryLimit", True):
                raise Refused(
                    f"{spec.hostname} is to have a memory limit, which this engine would ignore. "
                    "Without root, an engine needs cgroup v2 for that."
                )
            command = link.COMMAND if spec.files else spec.command
            container = self.client.containers.create(
                spec.image,
                entrypoint=list(command[:1]),
                command=list(command[1:]),
                stdin_open=bool(spec.files),
                name=spec.name,
                user="0",
                environment=list(spec.environment),
                labels=dict(spec.labels),
                mem_limit=spec.memory,
                memswap_limit=spec.memory,
                ulimits=self.ulimits,
                use_config_proxy=False,  # it would be saved in images, with its password
                mounts=[Mount(folder, volume) for volume, folder in spec.volumes.items()],
                **options,
            )
        return DockerContainer(self.client.api, self.address, str(container.id), spec.hostname, spec)

    def container(self, container_id: str, name: str) -> Container:
        container = DockerContainer(self.client.api, self.address, container_id, name)
        return guest.Guest(container, name) if self._holds_a_guest(container_id) else container

    def _holds_a_guest(self, container_id: str) -> bool:
        with self._explained("look at a node"):
            return GUEST in self.client.containers.get(container_id).labels

    def _network_options(self, spec: ContainerSpec) -> dict[str, Any]:
        if spec.network is None:
            return {"network_mode": "host"}
        with self._explained(f"create {spec.hostname}"):
            endpoint = self.client.api.create_endpoint_config(aliases=[spec.hostname])
            is_podman = self._is_podman
        return NODE_OPTIONS | {
            "hostname": spec.hostname,
            "network": spec.network,
            "networking_config": {spec.network: endpoint},
            # Names from outside the pool are not to be looked up anywhere. Podman would then know none at all.
            "dns": None if is_podman else ["127.0.0.1"],
        }

    def cut(self, container: Container, hosts: Collection[str]) -> None:
        if isinstance(container, guest.Guest):
            container.isolate(hosts)
            return
        # A short-lived helper in its network namespace does it, so that the container itself gains no capability.
        with self._explained("change the pool's network"):
            node = self.client.containers.get(container.id)
        name, owner = f"batchlab-partition-{secrets.token_hex(4)}", dict(node.labels)
        what = f"changing the network of {owner.pop(NODE)}"
        helper = self._create(
            ContainerSpec(name, name, node.attrs["Image"], ["sleep", "120"], owner, None),
            {"network_mode": f"container:{container.id}", "cap_drop": ["ALL"], "cap_add": ["NET_ADMIN"]},
        )
        try:
            helper.start()
            script = (settings.PACKAGE / "node/agent/partition.py").read_text()
            Node(name, helper).run(shlex.join(["python3", "-IS", "-c", script, *hosts])).check(what)
        finally:
            self.remove_container(Listed(helper.id, name, owner))

    def list_containers(self, label: str) -> list[Listed]:
        with self._explained("list the pools"):
            found = self.client.api.containers(all=True, filters={"label": label})
        return [
            Listed(item["Id"], "".join(item["Names"] or ()).lstrip("/"), item["Labels"], item["State"])
            for item in found
        ]

    def list_networks(self, label: str) -> list[Listed]:
        with self._explained("list the pools"):
            found = self.client.api.networks(filters={"label": label})
        return [Listed(item["Id"], item["Name"], item["Labels"]) for item in found]

    def list_volumes(self, label: str) -> list[Listed]:
        with self._explained("list the pools"):
            found = self.client.api.volumes(filters={"label": label})["Volumes"] or ()
        return [Listed(item["Name"], item["Name"], item["Labels"]) for item in found]

    def has_file(self, container_id: str, path: str) -> bool:
        with self._explained(f"look for {path} in a container"):
            try:
                return bool(b"".join(self.client.api.get_archive(container_id, path)[0]))
            except NotFound:
                return False

    def remove_container(self, container: Listed) -> None:
        def remove() -> None:
            with suppress(NotFound):
                self.client.api.remove_container(container.id, force=True, v=True)

        # A conflict means that somebody else is removing the same container.
        conflict = retry_if_exception_type(APIError)
        retrying = Retrying(
            retry=conflict, stop=stop_after_delay(_REMOVAL_SECONDS), wait=wait_fixed(0.2), reraise=True
        )
        with self._explained(f"remove {container.name}"):
            retrying(remove)

    def remove_network(self, network: Listed) -> None:
        with self._explained(f"remove the network {network.name}"), suppress(NotFound):
            self.client.api.remove_network(network.id)

    def remove_volume(self, volume: Listed) -> None:
        with self._explained(f"remove the volume {volume.name}"), suppress(NotFound):
            self.client.api.remove_volume(volume.id)

    def attach_terminal(self, container_id: str, program: Program) -> int:
        if self._holds_a_guest(container_id):
            program = guest.through_the_carrier(program, os.environ.get("TERM", "xterm"))
        with self._explained("open a shell"):
            return terminal.attach(self.client.api, container_id, program)

    def ansible_connection(self, container_id: str) -> dict[str, object]:
        return {
            "ansible_connection": "community.docker.docker_api",
            "ansible_host": container_id,
            "ansible_docker_host": container_id,  # another name for the same, which a playbook might set
            "ansible_docker_docker_host": self._plain_address,
            # It would take these from DOCKER_TLS and DOCKER_TLS_VERIFY, but the relay speaks TLS for it.
            "ansible_docker_tls": False,
            "ansible_docker_validate_certs": False,
        }

    def find_image(self, name: str) -> Image | None:
        with self._explained(f"look for the image {name}"):
            try:
                return _image(self.client.images.get(name).attrs)
            except NotFound:
                return None

    def list_images(self, label: str) -> list[Image]:
        with self._explained("list the images"):
            ids = dict.fromkeys(self.client.api.images(quiet=True, filters={"label": label}))
        return [image for image in map(self.find_image, ids) if image]

    def pull_image(self, name: str, on_progress: Callable[[str], None]) -> None:
        with self._explained(f"pull {name}"):
            try:
                reports = self.client.api.pull(name, stream=True, decode=True)
            except (StoreError, DockerException) as error:
                if isinstance(error, APIError):
                    raise
                raise Refused(f"could not pull {name}: the credential helper has failed: {error}") from error
            for report in reports:
                if "error" in report:  # once a pull has begun, its answer has the status 200 whatever happens
                    raise Refused(f"could not pull {name}: {report['error']}")
                on_progress(f"{report.get('status', '')} {report.get('progress', '')}")

    def import_image(self, tar: Path, labels: Mapping[str, str]) -> str:
        with self._explained("import the base image"):
            answer = self.client.api.import_image_from_file(str(tar), changes=label_lines(labels))
        if not (found := re.search(r"sha256:[0-9a-f]{64}", str(answer))):
            raise LabError(f"could not import the base image: {answer}")
        return found[0]

    def tag_image(self, image_id: str, tag: str) -> None:
        with self._explained(f"tag an image as {tag}"):
            self.client.api.tag(image_id, tag)

    def remove_image(self, name: str) -> bool:
        with self._explained(f"remove the image {name}"):
            try:
                self.client.api.remove_image(name)
            except APIError as error:
                if error.status_code != 409:
                    raise
                return False
        return True


def _image(inspected: Mapping[str, Any]) -> Image:
    # Podman puts a registry's name before every tag.
    tags = tuple(re.sub(r"^(docker\.io|localhost)/", "", tag) for tag in inspected.get("RepoTags") or ())
    labels = (inspected.get("Config") or {}).get("Labels") or {}
    return Image(inspected["Id"], tags, labels, inspected["Size"], bool(inspected.get("RepoDigests")))
