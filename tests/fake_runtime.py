"""A runtime with no engine behind it. Its nodes are those of `fake_slurm`, and answer at once."""

import io
import json
import re
import tarfile
import threading
import time
import zlib
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath

from fake_slurm import LEDGER, VERSION_FILE, FakeNode, FakeSlurm

from lab.errors import LabError
from lab.node.files import File, archive
from lab.node.kind import CONTAINER
from lab.release.ansible import FailedAssertion, PlaybookError
from lab.runtime.protocol import Ended, EngineInfo, Image, Listed, Refused

VERSIONS = {"bookworm": "22.05.8", "trixie": "24.11.5", "sid": "26.05.5"}


class FakeRuntime:
    address = "fake://"
    package_revision = 1

    def __init__(self):
        self.containers, self.networks, self.pools = {}, {}, []
        self.volumes, self.layers, self.tags = {}, {}, {}
        self.handlers, self.cuts = [], []
        self.unremovable, self.removal_attempts = set(), 0
        self._lock = threading.Lock()

    def on(self, pattern, handler):
        """Let `handler(node)` take each command that matches. If it returns None, the node's own answer follows."""
        self.handlers.append((re.compile(pattern), handler))

    def info(self):
        return EngineInfo("0", "linux", "x86_64", 1, 2**33)

    def why_no_guests(self):
        return "the fake engine has none"

    def free_networks(self):
        return 28 - len(self.networks)

    def create_network(self, name, labels):
        self.networks[name] = Listed(name, name, labels)
        self.pools.append(FakeSlurm(name, self.handlers))

    def cut(self, container, hosts):
        self.cuts.append((container.node.name, set(hosts)))

    def create_volume(self, name, labels):
        self.volumes[name] = Listed(name, name, labels)

    def list_volumes(self, label):
        return _labelled(list(self.volumes.values()), label)

    def remove_volume(self, volume):
        self.volumes.pop(volume.id, None)

    def create_container(self, spec):
        with self._lock:
            pool = next((pool for pool in self.pools if pool.network == spec.network), None)
            node = FakeNode(
                pool or FakeSlurm(None, self.handlers), spec.hostname, spec.image.removeprefix("id-")
            )
            container = self.containers[spec.name] = FakeContainer(spec, node, self.layers)
        return container

    def container(self, container_id, name):
        return self.containers[container_id]

    def list_containers(self, label):
        listed = [Listed(name, name, c.spec.labels, c.state) for name, c in list(self.containers.items())]
        return _labelled(listed, label)

    def list_networks(self, label):
        return _labelled(list(self.networks.values()), label)

    def has_file(self, container_id, path):
        return path in self.containers[container_id].node.files

    def remove_container(self, container):
        if container.name in self.unremovable:
            self.removal_attempts += 1
            raise Refused(f"could not remove {container.name}: device or resource busy")
        self.containers.pop(container.id, None)

    def remove_network(self, network):
        self.networks.pop(network.id, None)

    def tag_image(self, image_id, tag):
        self.tags[tag] = image_id

    def list_images(self, label):
        ids = set(self.tags.values()) if label == "batchlab" else ()
        return [Image(each, tuple(tag for tag, id in self.tags.items() if id == each), {}, 1) for each in ids]

    def remove_image(self, name):
        return bool(self.tags.pop(name, None))

    def find_image(self, name):
        if name.startswith("id-"):
            is_there = name in self.tags.values() or name.removeprefix("id-") in VERSIONS.values()
            return Image(name, (), {}, 1) if is_there else None
        if found := re.match(r"batchlab/slurm:debian-([a-z]+)-", name):
            labels = {"batchlab.scheduler": "slurm", "batchlab.version": VERSIONS[found[1]]}
            labels["batchlab.platform"] = found[1]
            labels["batchlab.package"] = f"{VERSIONS[found[1]]}-{self.package_revision}"
            return Image(f"id-{VERSIONS[found[1]]}", (name,), labels, 1)
        if re.match(r"batchlab/slurm:[a-z-]+-[0-9a-f]{12}$", name):
            return self.layers.get(name)
        raise LabError(f"the fake engine has no image {name}")


def play(runtime, playbook, nodes, variables):
    """Stands in for Ansible. A handler for `recipe NAME` fails it: with status 1 by an assert, or else by a task."""
    for node in nodes:
        status, output = node.container.node.run(f"recipe {Path(variables.get('recipe', playbook)).stem}")
        if status:
            raise (FailedAssertion if status == 1 else PlaybookError)("A task", output)
    return {}


def _labelled(listed, label):
    key, _, value = label.partition("=")
    return [item for item in listed if key in item.labels and value in ("", item.labels[key])]


class FakeContainer:
    kind, power = CONTAINER, None

    def __init__(self, spec, node, layers):
        self._layers = layers
        self.spec, self.node, self.id, self.state = spec, node, spec.name, "created"
        self.put_archive(archive(spec.files))

    def deliver(self):
        pass

    def wait_until_delivered(self):
        pass

    def start(self):
        self.state = "running"
        if isinstance(self.spec.network, str) and self.spec.command[0] != "sleep":
            self.node.boot([service["name"] for service in json.loads(self.spec.command[-1])])

    def kill(self):
        self.state, self.node.lost = "exited", True

    def run(self, program, limit, apart):
        if self.node.lost:
            raise LabError(f"node {self.node.name} was lost")
        status, output, *errors = self.node.run_under_timeout(program.argv)
        printed = [output, *errors] if apart else ["".join([output, *errors])]
        return Ended(status, *(text.encode()[-limit:] for text in printed))

    def open_channel(self, program, timeout=None):
        return FakeChannel(self.node, FakeFollower(self.node).answer)

    def disconnect(self):
        pass

    def put_archive(self, tar):
        with tarfile.open(fileobj=io.BytesIO(tar) if isinstance(tar, bytes) else tar) as packed:
            for entry in packed:
                self.node.files[f"/{entry.name}"] = packed.extractfile(entry).read().decode(errors="replace")

    def get_archive(self, path):
        yield archive({path: File(self.node.files[path])})

    def commit(self, tag, labels):
        self._layers[tag] = Image(self.spec.image, (tag,), labels, 1)

    def export(self):
        yield archive({VERSION_FILE: File(self.node.files[VERSION_FILE])})


class FakeChannel:
    """It answers when it is read from, so that a command runs in the thread that waits for it."""

    def __init__(self, node, answer):
        self._node, self._answer, self._request, self._buffer = node, answer, None, io.BytesIO()

    def send(self, data):
        self._request = data.decode()

    @property
    def output(self):
        if self._request is not None:
            request, self._request = self._request, None
            self._buffer = io.BytesIO(b"" if self._node.lost else self._answer(request))
        return self._buffer

    def close(self):
        pass


class FakeFollower:
    """The protocol of lab/node/agent/follow.py, on a fake node's files."""

    def __init__(self, node):
        self._node, self._wanted, self._sent = node, [], {}

    def answer(self, line):
        request, pieces = json.loads(line), []
        self._wanted += request["follow"]
        census = self._census() if request["census"] else None
        usage = {pid: self._node.usage.get(name, [2**20, 5]) for name, pid in self._node.pids.items()}
        for path, text in list(self._node.files.items()):
            if request["skip"] and path != LEDGER:
                self._sent[path] = len(text.encode())
            if (name := self._name_of(path)) and (news := text.encode()[self._sent.get(path, 0) :]):
                self._sent[path] = len(text.encode())
                pieces.append(json.dumps({"path": name, "size": len(news)}).encode() + b"\n" + news)
        return b"".join(
            [
                *pieces,
                json.dumps({"full": self._node.disk_full, "census": census, "usage": usage}).encode(),
                b"\n",
            ]
        )

    def _census(self):
        node = self._node
        ledger = node.files.get(LEDGER, "").encode()
        processes = {
            pid: {
                "state": "T" if name in node.frozen else "S",
                "starved": time.monotonic() if node.is_starved else 0,
            }
            for name, pid in node.pids.items()
        }
        checksums = {"ledger_bytes": len(ledger), "ledger_crc": zlib.crc32(ledger)}
        return {"preloaded": node.is_preloaded, "processes": processes, **checksums}

    def _name_of(self, path):
        place = PurePosixPath(path)
        for folder, root, pattern, _ in self._wanted:
            if str(place.parent) == root and fnmatch(place.name, pattern):
                return f"{folder}/{place.name}"
        return None
