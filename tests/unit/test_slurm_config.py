import re

import pytest
from ClusterShell import NodeUtils
from ClusterShell.NodeSet import RESOLVER_NOGROUP, NodeSet
from hypothesis import given, settings
from hypothesis import strategies as st

from lab import schedulers
from lab.schedulers.layout import Layout, RenderContext
from lab.schedulers.slurm.config import cgroup_conf, slurm_conf


def context_of(version):
    return RenderContext(Layout(3), schedulers.named("slurm").nodes(Layout(3)), version, "key")


def conf(version, *overrides):
    return slurm_conf(context_of(version), overrides, context_of(version).nodes[0]).splitlines()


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
    assert cgroup_conf(context_of(version), context_of(version).nodes[1]) == cgroups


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


def added(*overrides):
    """Return the lines that follow the lab's defaults."""
    lines = conf("24.11.5", "# mine", *overrides)
    return lines[lines.index("# mine") + 1 :]


@pytest.mark.parametrize(
    ("earlier", "later", "left"),
    [
        ("NodeName=n[1-2] CPUs=2", "NodeName=n1 CPUs=1", "NodeName=n2 CPUs=2"),
        ("NodeName=n[1-9] CPUs=2 # all", "NodeName=n[2,4-5]", "NodeName=n[1,3,6-9] CPUs=2 # all"),
        ('nodename = "n1,n2" Features="a b"', 'NODENAME="n2"', 'nodename=n1 Features="a b"'),
        ("NodeName=n[01-03]", "NodeName=n02,n3", "NodeName=n[01,03]"),
        ("NodeName=r[1-2]n[1-2]", "NodeName=r1n2", "NodeName=r1n1,r2n[1-2]"),
        ("NodeName=n[1-20000]", "NodeName=n10000", "NodeName=n[1-9999,10001-20000]"),
        (
            "NodeName=n[3,1,2] NodeAddr=10.0.0.[7-9] NodeHostname=c,b,a Port=7001-7003",
            "NodeName=n1",
            "NodeName=n3,n2 NodeAddr=10.0.0.[7,9] NodeHostname=c,a Port=[7001,7003]",
        ),
        ("NodeName=n[1-3] NodeAddr=a,a,b Port=7001", "NodeName=n3", "NodeName=n[1-2] NodeAddr=a,a Port=7001"),
        ("DownNodes=n[1-2] Reason=old", "DownNodes=n1 Reason=new", "DownNodes=n2 Reason=old"),
        ("KillWait=5 ReturnToService=0", "KillWait=7", "ReturnToService=0"),
        ("KillWait=5 ReturnToService=0", "MinJobAge=1 returntoservice=1", "KillWait=5"),
        ('MailProg="/a KillWait=1" KillWait=5 # why', "KillWait=7", 'MailProg="/a KillWait=1" # why'),
        (r"MailProg=/a\#b KillWait=5", "KillWait=7", r"MailProg=/a\#b"),
        ("KillWait=5 \\ \r\n  MinJobAge=1\r\n", "KillWait=7", "MinJobAge=1"),
        ("KillWait=5 \\ # why\nMinJobAge=1", "MinJobAge=2", "KillWait=5 # why"),
        ("# a comment \\\nKillWait=5", "KillWait=7", "# a comment \\"),
        ("KillWait=5\\", "MinJobAge=1", "KillWait=5"),
        ("KillWait=5 NodeName=n[1-2] CPUs=2", "NodeName=n[1-2]", "KillWait=5"),
    ],
)
def test_an_override_takes_only_what_it_sets_from_an_earlier_line(earlier, later, left):
    assert added(earlier, later) == [left, later]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("NodeName=n[1-2]", "NodeName=n[01-02]"),
        ("NodeName=DEFAULT CPUs=1", "NodeName=default CPUs=2"),
        ("NodeName=n1 State=DOWN", "PartitionName=n1 State=UP"),
        ("PartitionName=a MaxTime=1", "PartitionName=A MaxTime=2"),
        ("FrontendName=f1", "FrontendName=f2"),
        ("Prolog=/a,b", "Prolog=/a,c"),
        ("KillWait=5", "# KillWait=7"),
    ],
)
def test_lines_about_different_things_both_stay(earlier, later):
    assert added(earlier, later) == [earlier, later]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ('PartitionName="a" Nodes=n1', "partitionname=a#why"),
        ("ClusterName=a", "ClusterName=default"),
        ("SlurmctldHost=other", "SlurmctldHost=other(10.0.0.1)"),
        ("KillWait=5 oops", "KillWait=7"),
    ],
)
def test_a_line_with_nothing_left_is_dropped(earlier, later):
    assert added(earlier, later) == [later]


def test_the_nodes_that_stay_keep_the_defaults_that_they_had():
    first, second = "NodeName=DEFAULT CPUs=1 Port=[7001-7003]", "NodeName=DEFAULT CPUs=2 Port=7009"
    assert added(first, "NodeName=n[1-3]", second, "NodeName=n1") == [
        first,
        "NodeName=n[2-3] Port=[7002-7003]",
        second,
        "NodeName=n1",
    ]


@pytest.mark.timeout(20)
@pytest.mark.parametrize(
    "hosts",
    [
        *("n[1-", "n[2-1]", "n[]", "n[1-999999999]", "n[1-9/2]", "n[[1]]", "@all", "n*", "n[1-3]!n2", "%s"),
        *("n[1-9999]x[1-9999]y[1-9999]", "n" + "9" * 5000, f"n[1-{'9' * 5000}]", "n" * 10**5 + "[1-60000]"),
    ],
    ids=lambda hosts: hosts[:20],
)
def test_a_host_list_that_cannot_be_understood_goes_to_slurm_as_it_is(hosts):
    line = f"NodeName={hosts} CPUs=1"
    assert conf("24.11.5", line) == [*conf("24.11.5"), line]
    assert added(line, "NodeName=n1") == [line, "NodeName=n1"]


def test_clustershells_node_groups_are_never_consulted(monkeypatch):
    monkeypatch.setattr(
        NodeUtils.GroupResolverConfig, "_late_init", lambda _: pytest.fail("read groups.conf")
    )
    assert added("NodeName=n[1-3]", "NodeName=@all,n*", "NodeName=n1")[0] == "NodeName=n[2-3]"


def meaning(lines):
    """Return each (key or node, value) that simple lines set, in order."""
    found, cpus = [], None
    for line in lines:
        pairs = {key.lower(): value for key, value in re.findall(r"(\w+)=(\S+)", line)}
        if pairs.get("nodename") == "DEFAULT":
            cpus = pairs["cpus"]
        elif "nodename" in pairs:
            nodes, addresses = (
                [
                    host
                    for item in re.findall(r"\w+(?:\[.*?\])?", pairs[key])
                    for host in NodeSet(item, resolver=RESOLVER_NOGROUP)
                ]
                for key in ("nodename", "nodeaddr")
            )
            found += [(node, (address, cpus)) for node, address in zip(nodes, addresses, strict=True)]
        else:
            found += pairs.items()
    return found


@st.composite
def node_lines(draw):
    low, count = draw(st.integers(1, 11)), draw(st.integers(1, 4))
    width, address = draw(st.sampled_from([1, 2, 3])), draw(st.integers(1, 20))
    names = f"x[{low:0{width}}-{low + count - 1:0{width}}]"
    addresses = draw(st.permutations([f"a{address + step}" for step in range(count)]))
    return f"NodeName={names} NodeAddr={','.join(addresses)}"


KEY_LINES = st.lists(
    st.tuples(st.sampled_from(["KillWait", "killwait", "MinJobAge", "WaitTime"]), st.integers(0, 9)),
    min_size=1,
    unique_by=lambda pair: pair[0].lower(),
).map(lambda pairs: " ".join(f"{key}={value}" for key, value in pairs))


@settings(max_examples=200)
@given(st.lists(node_lines() | KEY_LINES | st.integers(1, 9).map("NodeName=DEFAULT CPUs={}".format)))
def test_each_key_and_node_is_set_once_and_as_its_last_line_says(lines):
    assert sorted(meaning(added(*lines))) == sorted(dict(meaning(lines)).items())


@settings(max_examples=200)
@given(
    st.lists(
        st.lists(st.sampled_from(["NodeName=", " Port=", " NodeAddr=", "n[1-3]", *'n019[]-,="\\# \r\n']))
    )
)
def test_garbage_never_raises_nor_swallows_the_next_override(overrides):
    assert added(*map("".join, overrides), "KillWait=7")[-1] == "KillWait=7"
