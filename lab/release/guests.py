"""The layers that make a release's image into a virtual machine."""

from lab import settings
from lab.node.files import as_a_package
from lab.schedulers.component import Layer


def layers() -> list[Layer]:
    """Return the layers, which must be the last on an image: its files become the guest's disk."""
    recipes = settings.PLAYBOOKS / "vm"
    return [
        Layer(recipes / "system/vm-system.yml", "a kernel, systemd and QEMU"),
        Layer(
            recipes / "snapshot/vm.yml",
            "the snapshot of a booted guest",
            files=as_a_package("guest/agent.py", "guest/qemu.py"),
            runs_daemons=True,
        ),
    ]
