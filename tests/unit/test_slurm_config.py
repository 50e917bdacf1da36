import pytest

from lab import schedulers
from lab.schedulers.protocol import RenderContext
from lab.schedulers.slurm.config import cgroup_conf, slurm_conf


def conf(version, *overrides):
    return slurm_conf(
        RenderContext(schedulers.named("slurm").nodes(3), version, "key"), overrides
    ).splitlines()


@pytest.mark.parametrize(
    ("version", "lines", "cgroups"),
    [
        ("15.08.8", {"ControlMachine=ctl", "FastSchedule=2", "SelectType=select/cons_res"}, ""),
        ("20.11.4", {"SlurmctldHost=ctl", "SlurmdParameters=config_overrides"}, ""),
        ("22.05.8", {"SelectType=select/cons_tres"}, "CgroupPlugin=cgroup/v1\n"),
        ("26.05.3", {"SelectType=select/cons_tres"}, "CgroupPlugin=disabled\n"),
    ],
)
def test_the_config_fits_the_version(version, lines, cgroups):
    assert lines <= set(conf(version))
    assert cgroup_conf(version) == cgroups


def test_an_override_replaces_the_default_and_a_new_partition_does_not():
    lines = conf("24.11.5", "selecttype = select/linear\nNodeName=n[1-2] CPUs=1\nPartitionName=low Nodes=n1")
    assert [line for line in lines if line.lower().startswith("selecttype ") or "cons_tres" in line] == [
        "selecttype = select/linear"
    ]
    assert [line.split()[0] for line in lines if "Name=" in line][1:] == [
        "NodeName=n3",
        "PartitionName=debug",
        "NodeName=n[1-2]",
        "PartitionName=low",
    ]
