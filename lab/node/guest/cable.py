"""Joins a guest's network card to the pool's network, frame by frame.

The guest takes its container's address, under a hardware address of its own, and the container answers no ARP. So
every port works, peers see the right sender, and a guest that sleeps or is off is as silent as a real machine. It
needs only a packet socket, which Docker allows every container.
"""

import fcntl
import socket
import struct
from collections.abc import Callable
from contextlib import suppress

_INTERFACE = "eth0"
_EVERY_PROTOCOL, _SOL_PACKET, _WITH_HEADER = 3, 263, 15
_GET_ADDRESS, _GET_MASK = 0x8915, 0x891B
# The kernel puts this before each frame: flags, and last where a checksum that is left to the card begins and goes.
_HEADER = struct.Struct("=B5xHH")
_NEEDS_CHECKSUM = 1
_SIZE = struct.Struct(">L")
_IPV4, _ARP = b"\x08\x00", b"\x08\x06"


def with_checksum(packet: bytes) -> bytes:
    """Return the frame in what a packet socket gave. Between containers no card ever fills its checksum in."""
    flags, start, offset = _HEADER.unpack_from(packet)
    frame = packet[_HEADER.size :]
    if not flags & _NEEDS_CHECKSUM:
        return frame
    covered = frame[start:] + b"\0" * ((len(frame) - start) % 2)
    checksum = 0xFFFF - int.from_bytes(covered, "big") % 0xFFFF
    return frame[: start + offset] + checksum.to_bytes(2, "big") + frame[start + offset + 2 :]


def recipient(frame: bytes) -> bytes | None:
    """Return the IP address that a frame is sent to, or that it asks for."""
    return {_IPV4: frame[30:34], _ARP: frame[38:42]}.get(frame[12:14])


class Cable:
    """It outlives each run of QEMU. `overhear` is given every frame for the guest, whether that is up or not."""

    def __init__(self, overhear: Callable[[bytes], None]) -> None:
        self._wire = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
        self._wire.setsockopt(_SOL_PACKET, _WITH_HEADER, 1)
        self._wire.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**22)
        self._wire.bind((_INTERFACE, _EVERY_PROTOCOL))
        request = struct.pack("40s", _INTERFACE.encode())
        own, mask = (fcntl.ioctl(self._wire, what, request)[20:24] for what in (_GET_ADDRESS, _GET_MASK))
        self.address = f"{socket.inet_ntoa(own)}/{bin(int.from_bytes(mask, 'big')).count('1')}"
        self.hardware = b"\x02\x6c" + own
        self.card: socket.socket | None = None
        """Frames go there. It is None while the guest cannot take any."""
        self.cut_off: set[bytes] = set()
        """Nothing that the guest sends reaches these addresses."""
        self._overhear = overhear

    def carry_inward(self) -> None:
        """Pass the network's frames to the guest, for ever."""
        while True:
            packet, (_, _, direction, *_) = self._wire.recvfrom(2**17)
            frame = with_checksum(packet)
            if direction != socket.PACKET_OUTGOING and (frame[0] & 1 or frame[:6] == self.hardware):
                self._overhear(frame)
                if card := self.card:
                    with suppress(OSError):
                        card.sendall(_SIZE.pack(len(frame)) + frame)

    def carry_outward(self, card: socket.socket) -> None:
        """Pass the guest's frames to the network, until QEMU ends."""
        with card, card.makefile("rb") as frames, suppress(ConnectionResetError):
            while len(size := frames.read(_SIZE.size)) == _SIZE.size:
                frame = frames.read(_SIZE.unpack(size)[0])
                if recipient(frame) not in self.cut_off:
                    with suppress(OSError):  # a full queue drops a frame
                        self._wire.send(bytes(_HEADER.size) + frame)
