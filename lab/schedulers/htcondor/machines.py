"""Gives a pool a real startd for each shape of machine that a site has, and one more that is as large as all of them.

The negotiator works quotas out from that last one, and groups compete for its slots.

A shape's startd has the name, size, GPUs and attributes of its first machine, and the config of its kind. A machine
that a job or START names is a shape of its own.
"""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from lab.node.files import File
from lab.node.paths import BOOT_SCRIPTS
from lab.schedulers.htcondor.job_records import number
from lab.schedulers.replaying import WorkerKind
from lab.schedulers.tool_output import Machine, Request

MAX_SHAPES, MOST_SLOTS = 24, 100
_FOLDER = "/etc/batchlab/machines"
_OWN = "/etc/batchlab/machine"
_GPU_PROPERTIES = {"devicename": '"Made-up GPU"', "capability": "8.0", "globalmemorymb": "16384"}
CONFIG = f"include ifexist : {_OWN}.conf\ninclude ifexist : {_OWN}-name.conf\n"
TAKE_THE_NAME = f"cp {_FOLDER}/$HOSTNAME/name {_OWN}-name.conf && condor_reconfig"
# With WantClaiming the negotiator hands a slot out without its claim id, and so no schedd can claim it.
_FOR_THE_WHOLE_POOL = """
START = TARGET.LabWeight > 0
WantClaiming = false
IS_OWNER = false
RANK = 0
PREEMPT = false
LabWholePool = true
STARTD_ATTRS = $(STARTD_ATTRS) LabWholePool WantClaiming
UPDATE_INTERVAL = 300
MAX_SLOT_TYPES = 10
SLOT_TYPE_1_PARTITIONABLE = false
""" + "".join(f"NUM_SLOTS_TYPE_{number} = 0\n" for number in range(2, 11))


@dataclass(frozen=True)
class Shape:
    """The machines that no job and no policy can tell apart."""

    machine: Machine
    """The first of them, with only those attributes that something names and that its config does not give it."""
    kind: WorkerKind
    count: int


def shapes_of(
    machines: Sequence[Machine], kinds: Sequence[WorkerKind], words: Collection[str], texts: str
) -> list[Shape]:
    """Return the shapes, the most common first. A machine whose name is in the texts is a shape of its own."""
    by_host = {kind.name.removeprefix("worker-").partition(".")[0]: kind for kind in kinds}
    by_size = {_size(each): by_host[_host(each)] for each in reversed(machines) if _host(each) in by_host}
    of_kind: dict[str, list[Machine]] = {kind.name: [] for kind in kinds}
    for each in machines:
        of_kind[(by_host.get(_host(each)) or by_size.get(_size(each)) or kinds[0]).name].append(each)
    named = set(re.findall(r"[\w-]+", texts.lower()))
    shapes: dict[object, Shape] = {}
    for kind in kinds:
        own = of_kind[kind.name]
        by_config = {name for name in kind.sets if len({each.attributes.get(name) for each in own}) == 1}
        for each in own:
            attributes = {
                name: value
                for name, value in each.attributes.items()
                if (name in words and name not in by_config)
                or name.removeprefix("gpus_").removeprefix("cuda") in _GPU_PROPERTIES
            }
            key = (
                kind.name,
                _size(each),
                tuple(sorted(attributes.items())),
                _host(each).lower() in named and each.name,
            )
            first = shapes.setdefault(key, Shape(replace(each, attributes=attributes), kind, 0))
            disk = max(first.machine.disk_kb, each.disk_kb)
            shapes[key] = Shape(replace(first.machine, disk_kb=disk), kind, first.count + 1)
    return sorted(shapes.values(), key=lambda shape: -shape.count)


def _host(machine: Machine) -> str:
    return machine.name.partition(".")[0]


def _size(machine: Machine) -> tuple[int, int, int]:
    return machine.cpus, machine.memory_mb // 1024, machine.gpus


def made_up(kind: WorkerKind, requests: Sequence[Request], least: int) -> Shape:
    """Return a machine of a kind whose size is not known. It is as its config says, or else fits every request."""
    fields = [dict(each.fields) for each in requests]

    def most(setting: str, attribute: str, default: int) -> int:
        return number(kind.values, setting) or max([default, *(number(each, attribute) for each in fields)])

    gpus = most("", "requestgpus", max(kind.gpus, 8)) if kind.gpus else 0
    machine = Machine(
        "", most("num_cpus", "requestcpus", 32), most("memory", "requestmemory", 256 * 1024), gpus=gpus
    )
    return Shape(machine, kind, least)


def whole_pool(shapes: Sequence[Shape]) -> tuple[Shape, int]:
    """Return the machine that has all the pool's CPUs, and the number of its slots."""
    cpus = sum(each.count * each.machine.cpus for each in shapes)
    slots = min(cpus, MOST_SLOTS)
    machine = replace(shapes[0].machine, name="", cpus=cpus, memory_mb=slots * 2**20, disk_kb=0, gpus=0)
    return Shape(machine, shapes[0].kind, 1), slots


def files_for(shapes: Sequence[Shape], whole: tuple[Shape, int]) -> dict[str, File]:
    """Return every worker's files, and the boot script with which each takes its own."""
    shape, slots = whole
    cpus, larger = divmod(shape.machine.cpus, slots)
    cut = f"SLOT_TYPE_1 = cpus={cpus}\nNUM_SLOTS_TYPE_1 = {slots - larger}\n"
    cut += f"SLOT_TYPE_2 = cpus={cpus + 1}\nNUM_SLOTS_TYPE_2 = {larger}\nSLOT_TYPE_2_PARTITIONABLE = false\n"
    files = {
        f"{BOOT_SCRIPTS}/machine.sh": File(
            f"tar -C {_FOLDER}/$HOSTNAME/root -cf - . | tar -C / -xf - --no-overwrite-dir\n"
        )
    }
    for position, each in enumerate([*shapes, shape], start=1):
        own = {
            **each.kind.files,
            f"{_OWN}.conf": File(
                f"{each.kind.config}\n{own_config(each)}"
                + (_FOR_THE_WHOLE_POOL + cut if each is shape else "")
            ),
            f"{_OWN}-gpus.ad": File(_gpus(each.machine)),
        }
        files |= {f"{_FOLDER}/ep{position}/root{path}": file for path, file in own.items()}
        name = f"Machine = {json.dumps(each.machine.name)}\nSTARTD_ATTRS = $(STARTD_ATTRS) Machine\n"
        files[f"{_FOLDER}/ep{position}/name"] = File(name if each.machine.name else "")
    return files


def own_config(shape: Shape) -> str:
    """Return what follows the kind's config on this machine. What only a new config sets wins over what it had."""
    machine = shape.machine
    own = {
        name: value.replace("$", "$(DOLLAR)")
        for name, value in machine.attributes.items()
        if not name.startswith("gpus_")
    }
    lines = [
        f"STARTD.{name} = {value}"
        for name, value in own.items()
        if name in shape.kind.sets or name not in shape.kind.values
    ]
    lines += [
        f"STARTD_ATTRS = $(STARTD_ATTRS) {' '.join(own)}",
        f"NUM_CPUS = {machine.cpus}\nDETECTED_CPUS = {machine.cpus}\nMEMORY = {_memory_mb(shape)}",
        f"DETECTED_MEMORY = {machine.memory_mb}\nDISK = {machine.disk_kb or 2**31 - 1}",
        "UPDATE_INTERVAL = 4\nUPDATE_OFFSET = 0",
    ]
    if machine.gpus:
        lines.append(f"MACHINE_RESOURCE_INVENTORY_GPUs = /bin/cat {_OWN}-gpus.ad")
        lines.append("ENVIRONMENT_FOR_AssignedGPUs = CUDA_VISIBLE_DEVICES")
    return "\n".join([*lines, ""])


def _memory_mb(shape: Shape) -> int:
    """Return what a machine offers. What it was seen to offer is less the RESERVED_MEMORY of that time."""
    then, now = (values.get("reserved_memory", "0") for values in (shape.kind.captured, shape.kind.values))
    change = int(then) - int(now) if is_a_size(then) and is_a_size(now) else 0
    return max(1, shape.machine.memory_mb + change)


def is_a_size(value: str) -> bool:
    """Return whether a setting's value is a plain number of megabytes, and no expression."""
    return bool(re.fullmatch("[0-9]{1,12}", value))


def _gpus(machine: Machine) -> str:
    """Return what condor_gpu_discovery would print."""
    known = machine.attributes
    properties = "; ".join(
        f"{name} = {known.get(f'gpus_{name}') or known.get(f'cuda{name}') or default}"
        for name, default in _GPU_PROPERTIES.items()
    )
    names = [f"CUDA{number}" for number in range(machine.gpus)]
    return "\n".join(
        [
            f'DetectedGPUs = "{", ".join(names)}"',
            *(f'{name} = [id = "{name}"; {properties}]' for name in names),
            "",
        ]
    )
