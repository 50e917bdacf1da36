"""A download site on loopback, laid out as HTCondor's is, and builds to put on it."""

import hashlib
import io
import tarfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from support import ENGINE

from lab.release import image
from lab.release.build_container import build_container
from lab.schedulers.htcondor.download_site import series_of

# Upstream repacks its tarballs from its packages too: usr/, etc/ and var/, and links into usr/. It moves the
# Python bindings up by one folder.
_REPACK = """
    set -e
    top=condor-{version}-1-{platform}-stripped
    mkdir -p /tmp/$top/{{etc,var}} && cd /tmp/$top
    dpkg -L $(dpkg-query -W -f '${{Package}}\\n' | grep -E 'condor|classad') | grep -E '^/usr/(bin|sbin|lib)' |
        tar --no-recursion --ignore-failed-read -cf - -T - 2>/dev/null | tar -xf -
    ln -s usr/bin usr/sbin usr/lib . && ln -s usr/libexec/condor libexec
    (cd usr/lib && mv python3 old && mv old/dist-packages python3 && rmdir old && ln -s .. python3/lib)
    tar -C /tmp -cf - $top | gzip -1 > /tmp/release.tar.gz
"""


def repack(spec, folder):
    """The packages of a Debian release as a tarball in the official layout."""
    release = image.ensure_image(ENGINE, image.ImageRequest(spec, "htcondor"))
    platform = f"{ENGINE.client.info()['Architecture']}_Debian13"
    with build_container(ENGINE, release.image, {}) as node:
        node.run(_REPACK.format(version=release.version, platform=platform), timeout=300).check("repacking")
        chunks = node.container.get_archive("/tmp/release.tar.gz")
        with tarfile.open(fileobj=io.BytesIO(b"".join(chunks))) as wrapper:
            path = folder / f"condor-{release.version}-{platform}-stripped.tar.gz"
            path.write_bytes(wrapper.extractfile("release.tar.gz").read())
    return path


class Site:
    def __init__(self, root):
        self.root, self.url = root, None
        self.requests = []
        self.cut_downloads = 0

    def publish(self, version, content=b"a tarball", platforms=("x86_64_Debian12",), channel="release"):
        series = self.root / "tarball" / series_of(version)
        folder = series / version / channel
        folder.mkdir(parents=True, exist_ok=True)
        names = [f"condor-{version}-{platform}-stripped.tar.gz" for platform in platforms]
        for name in names:
            (folder / name).write_bytes(content)
        sums = "".join(
            f"{hashlib.sha256(content).hexdigest()}  {name}\n"
            for name in [f"condor-{version}-src.tar.gz", *names]
        )
        for place in [folder, series / "current"] if channel == "release" else [folder]:
            place.mkdir(exist_ok=True)
            (place / "sha256sum.txt").write_text(sums)
        return folder / names[0]


@contextmanager
def serving(root):
    site = Site(root)

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            site.requests.append(self.path)

        def copyfile(self, source, output):
            data = source.read()
            cut = self.path.endswith(".tar.gz") and site.cut_downloads > 0
            site.cut_downloads -= cut
            output.write(data[: len(data) // 2] if cut else data)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        site.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield site
        finally:
            server.shutdown()
