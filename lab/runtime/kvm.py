"""Finds out whether KVM works on an engine. /dev/kvm may well open on a machine where no guest runs under it."""

import hashlib
from collections.abc import Callable, Sequence

from filelock import FileLock

from lab import settings

# With no disk the kernel gets as far as a panic, which takes KVM about a second.
_BOOT = (
    "timeout 10 qemu-system-x86_64 -nodefaults -display none -no-reboot -machine pc -accel kvm -cpu host -m 256"
    " -kernel /opt/guest/vmlinuz -append 'console=ttyS0 panic=-1' -serial file:/tmp/console"
    " 2> >(grep -m 1 -q 'KVM internal error' && pkill qemu-system); grep -q 'Unable to mount root' /tmp/console"
)


def works(engine: str, succeeds_with_kvm: Callable[[Sequence[str]], bool]) -> bool:
    """Return whether a guest's kernel has booted under KVM on this engine. That is tried once, and remembered."""
    answer = settings.cache_dir("kvm") / hashlib.sha256(engine.encode()).hexdigest()[:16]
    with FileLock(answer.with_suffix(".lock")):
        if not answer.exists():
            answer.write_text("yes" if succeeds_with_kvm(["bash", "-c", _BOOT]) else "no")
        return answer.read_text() == "yes"
