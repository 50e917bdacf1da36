"""Which changes of a new site a replay judges, and how it meets limits on queued jobs."""

from collections import Counter
from pathlib import PurePosixPath

import pytest

from lab import schedulers
from lab.schedulers.replaying import SiteToPlay, WorkerKind
from lab.schedulers.site_files import SiteFile, Tree
from lab.schedulers.tool_output import Machine, Request
from lab.site import facts
from lab.site.facts import SameJobs
from lab.site.site import Site
from lab.site.user_names import UserNames
from lab.upgrade.replay import queues, untested

NODES = "NodeName=a\n"
ANN, BO = Request("ann", ()), Request("bo", ())


def side(scheduler, config, lua="", **tables):
    """Return a site with this config on every node, and its replayer."""
    file = SiteFile(PurePosixPath("site.conf"), config.encode(), "site.conf")
    named = schedulers.named(scheduler)
    settings = list(named.config_format().settings_in(Tree([file], {}, [file]), (file,)))
    values = {each.name.lower(): each.value for each in settings}
    written, by_role = (dict.fromkeys(("manager", "submit", "worker"), each) for each in (settings, values))
    files = [file, SiteFile(PurePosixPath("job_submit.lua"), lua.encode(), "job_submit.lua")]
    machines = [Machine("gpu1", 8, 4096, gpus=1)]
    replayer = named.replayer()(
        SiteToPlay(written, by_role, files, (), machines, tables, (), frozenset(), (), ()), None
    )
    replayer.pool([WorkerKind("", config, {}, values, 0, ())])
    return Site(written=written, kept=written), replayer


@pytest.mark.parametrize(
    ("scheduler", "config", "standing"),
    [
        ("slurm", "PartitionName=p MaxTime={}", "judged"),
        ("slurm", "MaxArraySize={}", "needs records"),
        ("slurm", "MaxStepCount={}", "unobserved"),
        ("slurm", "HealthCheckInterval={}", "overridden"),
        ("slurm", "PriorityWeightAge={}", "harmless"),
        ("htcondor", "NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT = Cpus > {}", "overridden"),
        ("htcondor", "STARTD.DISK = {}", "overridden"),
        ("htcondor", "NEGOTIATOR_INTERVAL = {}", "judged"),
        ("htcondor", "MOST = {}\nSTART = RequestCpus < $(MOST)", "judged"),
        ("htcondor", "Rack = {}\nSTARTD_ATTRS = Rack", "judged"),
        ("htcondor", "MOST = {}\nSTART = $(MOST) > 0\nSUSPEND = $(MOST) > 1", "unobserved"),
        ("htcondor", "MOST = {}\nLONG = $(MOST) + $(LONG)\nSYSTEM_PERIODIC_HOLD = $(LONG)", "needs records"),
    ],
)
def test_a_changed_setting_is_tested_only_if_something_observed_can_depend_on_it(scheduler, config, standing):
    (old, _), (new, replayer) = (side(scheduler, NODES + config.format(value)) for value in (1, 2))
    found = untested.changed_settings(old, new, replayer.reach, replayer.overridden(), has_records=False)
    assert list(found.values()) == [standing]


def test_a_machine_that_keeps_its_gpus_in_the_lab_does_not_test_a_config_without_them():
    (old, _), (new, replayer) = side("htcondor", "use FEATURE : GPUs"), side("htcondor", "")
    found = untested.changed_settings(old, new, replayer.reach, replayer.overridden(), has_records=True)
    assert found == {"use FEATURE": "overridden"}


@pytest.mark.parametrize(
    ("scheduler", "given", "named"),
    [
        ("slurm", {"accounts": "Parent - 'root'\nAccount - 'a':GrpTRESMins=cpu=5:Fairshare=1"}, "budget"),
        ("slurm", {"accounts": "Account - 'a':GrpTRES=cpu=5"}, None),
        ("slurm", {"config": "PreemptType=preempt/qos", "qos": "Name|Preempt\nhigh|low"}, "preemption"),
        ("slurm", {"lua": "function slurm_job_submit(j)\nif j.mail_user == nil then"}, "mail_user"),
        ("slurm", {"lua": "job_desc.nice = job_desc.time_limit\n-- job_desc.name"}, None),
        (
            "htcondor",
            {"config": "SUBMIT_REQUIREMENT_NAMES = A\nSUBMIT_REQUIREMENT_A = !WantDocker"},
            "WantDocker",
        ),
        ("htcondor", {"config": "SUBMIT_REQUIREMENT_A = !WantDocker"}, None),
        ("htcondor", {"config": "JOB_TRANSFORM_NAMES = A\nJOB_TRANSFORM_A = SET JobPrio 3"}, None),
        ("htcondor", {"config": "START = ClockDay == 0"}, "ClockDay"),
    ],
)
def test_a_rule_that_goes_by_what_is_not_replayed_is_named(scheduler, given, named):
    _, replayer = side(scheduler, **({"config": ""} | given))
    assert [named in clause for clause in replayer.reach.beyond_the_records(replayer.site)] == [True] * bool(
        named
    )


def test_limits_on_the_queue_come_from_config_associations_and_qoss():
    _, slurm = side(
        "slurm",
        "MaxJobCount=50",
        accounts="Parent - 'a'\nUser - 'ann':MaxJobs=1:MaxSubmitJobs=8",
        qos="Name|MaxWall|MaxSubmitPU\nlong||3",
    )
    _, condor = side("htcondor", "SCHEDD.MAX_JOBS_PER_OWNER = 40")
    assert sorted(slurm.reach.queue_limits(slurm.site).values()) == [3, 8, 49]
    assert min(condor.reach.queue_limits(condor.site).values()) == 40


def test_a_setting_that_only_tests_an_attribute_does_not_fill_it_in():
    _, replayer = side("htcondor", "SUBMIT_REQUIREMENT_A = RequestCpus < 4\nJOB_DEFAULT_REQUESTMEMORY = 9")
    assert [replayer.may_fill_in(name) for name in ("requestcpus", "requestmemory")] == [False, True]


@pytest.mark.parametrize(("most", "taken", "refusal"), [(500, 300, ""), (120, 120, "full")])
def test_a_queue_is_filled_up_to_its_limit_although_large_arrays_are_refused(most, taken, refusal):
    queued = Counter()

    def submit_as(owner, sizes):
        why = "too large" if sizes[0] > 50 else "full" if queued[owner] + sizes[0] > most else ""
        queued[owner] += 0 if why else sizes[0]
        return [("" if why else str(queued.total()), why)]

    _, replayer = side("slurm", "")
    replayer.copies, replayer.submission = lambda _, size: size, lambda size, held: size
    replayer.submit_as, replayer.clear = submit_as, queued.clear
    assert queues.fill(replayer, {ANN: 300, BO: 7}) == ({ANN: taken, BO: 7}, refusal)


def test_records_without_times_show_no_fuller_queue_than_their_largest_array():
    recorded = [SameJobs(ANN, "1", 90, [], Counter({"1": 60, "2": 30}))]
    assert [each.size for each in queues.fullest(recorded, 50)] == [60]
    assert (queues.fullest(recorded, 60), queues.are_known(recorded)) == ([], False)


def queues_in(scheduler, tmp_path, text, least):
    (tmp_path / "jobs").write_text(text)
    recorded = facts.read(tmp_path / "jobs", schedulers.named(scheduler), (), UserNames()).jobs
    assert queues.are_known(recorded)
    return {each.name: each.size for each in queues.fullest(recorded, least)}


def test_each_users_fullest_queue_is_found_across_submissions(tmp_path):
    spans = {"ann": ["09-12", "10-12", "11-12", "12-13"], "bo": ["14-", "15-"], "cy": ["01-02", "02-03"]}
    rows = [
        f"1|{user}|cpu=1|2026-12-30T{span[:2]}:00:00|{f'2026-12-30T{span[3:]}:00:00' if span[3:] else 'Unknown'}"
        for user, own in spans.items()
        for span in own
    ]
    text = "\n".join(["JobID|User|ReqTRES|Submit|End", *rows])
    assert queues_in("slurm", tmp_path, text, 1) == {"the whole pool": 3, "bo": 2}


def test_a_removed_job_was_in_the_queue_too_and_a_factorys_was_never_refused(tmp_path):
    ends = ["CompletionDate = 9", "EnteredCurrentStatus = 9", "CompletionDate = 9\nJobMaterializeLimit = 1"]
    ad = 'ClusterId = {}\nProcId = 0\nOwner = "ann"\nJobStatus = 4\nRequestCpus = 1\nQDate = 5\n{}\n\n'
    text = "".join(ad.format(*each) for each in enumerate(ends))
    assert queues_in("htcondor", tmp_path, text, 1) == {"the whole pool": 2}
