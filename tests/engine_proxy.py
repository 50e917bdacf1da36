"""A TCP port on loopback that leads to the engine's socket, until it is cut."""

import socket
import threading
from contextlib import suppress


class EngineProxy:
    def __init__(self, path):
        self._path, self._listener = path, socket.create_server(("127.0.0.1", 0), backlog=128)
        self._sockets = [self._listener]
        self.url = f"tcp://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        with suppress(OSError):
            while True:
                near, far = self._listener.accept()[0], socket.socket(socket.AF_UNIX)
                far.connect(self._path)
                self._sockets += [near, far]
                for ends in [(near, far), (far, near)]:
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    @staticmethod
    def _pump(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def cut(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
