"""Makes a base image that is shaped like Debian's official one, and puts it into a registry."""

from contextlib import contextmanager

from support import ENGINE

from lab.node.files import File
from lab.release import base
from lab.release.build_container import build_container
from lab.runtime.labels import LABEL
from lab.runtime.node import run_without_python

NOWHERE = "http://127.0.0.1:9"


def sources(suite, mirror=NOWHERE, snapshot=NOWHERE):
    """The official image's sources, with a security suite, and in comments the snapshot that it was made from."""
    archives = [("debian", suite), ("debian-security", f"{suite}-security"), ("debian", f"{suite}-updates")]
    if suite == "bullseye":
        return {
            "/etc/apt/sources.list": "".join(
                f"# deb {snapshot}/archive/{archive}/20260824T000000Z {name} main\ndeb {mirror}/{archive} {name} main\n"
                for archive, name in archives
            )
        }
    stanzas = (
        f"Types: deb\n# {snapshot}/archive/{archive}/20260824T000000Z\nURIs: {mirror}/{archive}\nSuites: {name}\n"
        "Components: main\nSigned-By: /usr/share/keyrings/debian-archive-keyring.gpg\n"
        for archive, name in archives
    )
    return {"/etc/apt/sources.list.d/debian.sources": "\n".join(stanzas)}


@contextmanager
def container(suite, **addresses):
    """Yield a container with the official image's apt settings, no package lists, and no certificates."""
    files = sources(suite, **addresses) | {
        "/etc/apt/apt.conf.d/docker-clean": 'DPkg::Post-Invoke { "rm -f /var/cache/apt/archives/*.deb || true"; };\n'
        'APT::Update::Post-Invoke { "rm -f /var/cache/apt/archives/*.deb || true"; };\n'
        'Dir::Cache::pkgcache "";\nDir::Cache::srcpkgcache "";\n',
        "/etc/apt/apt.conf.d/docker-gzip-indexes": 'Acquire::GzipIndexes "true";\n',
    }
    with build_container(ENGINE, base.ensure_base(ENGINE, f"debian:{suite}"), {}) as node:
        run_without_python(
            node.container, "rm -rf /etc/apt/sources.list /var/lib/apt/lists/* /etc/ssl/certs"
        ).check("shaping the base")
        node.put({path: File(text) for path, text in files.items()})
        yield node


def push(node, name, scratch):
    """Put a container's files into a registry as one layer."""
    with (scratch / "root.tar").open("wb") as tar:
        tar.writelines(node.container.export())
    made = ENGINE.import_image(scratch / "root.tar", {LABEL: "1"})
    (scratch / "root.tar").unlink()
    api, (repository, _, tag) = ENGINE.client.api, name.rpartition(":")
    api.tag(made, repository, tag)
    try:
        assert '"error"' not in (said := api.push(repository, tag)), said
    finally:
        api.remove_image(made, force=True)
