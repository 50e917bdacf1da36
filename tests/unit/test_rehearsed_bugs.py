"""What an upgrade makes of the catalog's cases, on the fake engine."""

import pytest
from fake_slurm import OK
from fake_upgrade import NEW, OLD

from lab.case import load
from lab.catalog import catalog
from lab.errors import InputError
from lab.report import upgrade as report
from lab.upgrade.checkers.decision import decide

ARRAYS = {"says": "arrays are limited", "setting": "MaxArraySize"}


@pytest.fixture
def case(tmp_path):
    def make(name="a-bug", **keys):
        content = {
            "title": "A bug",
            "scheduler": "slurm",
            "steps": {"run": "trigger"},
            "witness": {"run": "true"},
        }
        content["failure"] = {"daemon": "slurmctld", "signal": 6}
        return load.from_dict(tmp_path / f"{name}.yaml", content | keys)

    return make


@pytest.fixture
def trigger(runtime):
    """Say what the trigger does on the old and on the new release."""

    def on(old, new):
        runtime.on("^trigger$", lambda node: (new if node.version == NEW else old)(node) or OK)

    return on


def nothing(node):
    return None


def hit(node):
    node.crash("slurmctld", 6)


def refused(node):
    return 1, "refused"


def fatal(message):
    return lambda node: node.end("slurmctld", status=1, message=message) or node.start("slurmctld")


@pytest.mark.parametrize(
    ("ranges", "config", "move", "decision"),
    [
        ({"affected": ">=24"}, "MaxArraySize=5", "brings in", "no-go"),
        ({"affected": ">=24", "only_when": "srun is given -r"}, "MaxArraySize=5", "brings in", "no-go"),
        ({"affected": ">=24"}, "KillWait=5", "brings in", "go"),
        ({"affected": "<24"}, "MaxArraySize=5", "fixes", "go"),
        ({"affected": "<24", "unknown": ">=24"}, "MaxArraySize=5", "fixes", "go"),
        ({"affected": "<24", "unknown": ">=24"}, "KillWait=5", "unknown", "go"),
        ({"affected": ">=20"}, "MaxArraySize=5", "leaves", "go"),
        ({"affected": ">=24", "unknown": "<24"}, "MaxArraySize=5", "brings in", "no-go"),
    ],
)
def test_only_a_bug_that_is_brought_in_where_the_site_is_exposed_blocks(
    upgrade, case, trigger, ranges, config, move, decision
):
    trigger(nothing, nothing)
    result = upgrade(config=config, cases=[case(preconditions=ARRAYS, **ranges)])
    assert ([bug.move for bug in result.bugs], result.decision) == ([move], decision)


@pytest.mark.parametrize(
    "options", [{"accepted_bugs": ["a-bug"]}, {"accepted": {"a-bug": "We never do that"}}]
)
def test_a_bug_that_is_accepted_is_a_warning(upgrade, case, trigger, options):
    trigger(nothing, hit)
    result = upgrade(cases=[case(affected=">=24")], **options)
    assert (result.decision, "Accepted as a-bug" in str(result.warnings)) == ("go", True)
    assert decide(result.run_dir / "pool").decision == "go"


def test_a_mistyped_case_cannot_be_accepted(upgrade):
    with pytest.raises(InputError, match=r"no case 'slurm-srun-relativ'.*slurm-srun-relative"):
        upgrade(cases=catalog.cases(), accepted_bugs=["slurm-srun-relativ"])


@pytest.mark.parametrize("affected", [f"=={OLD}", ">=1", "<20"])
def test_every_case_runs_on_a_new_build_whatever_its_ranges_say(upgrade, case, trigger, affected):
    trigger(nothing, nothing)
    assert upgrade(cases=[case(affected=affected)]).checks[-1].detail == f"1 case ran on {NEW}"


@pytest.mark.parametrize(
    ("affected", "old", "said"), [("<20", nothing, "brings in a-bug"), (f"=={OLD}", hit, "should fix a-bug")]
)
def test_a_hit_on_a_release_that_is_called_clean_is_no_go(upgrade, case, trigger, affected, old, said):
    trigger(old, hit)
    result = upgrade(cases=[case(affected=affected, fixed_in=[NEW])])
    assert (result.decision, said in result.reasons[0], result.bugs[0].fix) == ("no-go", True, None)


@pytest.mark.parametrize(
    ("old", "new", "decision"),
    [
        (hit, lambda node: node.crash("munged") or hit(node), "no-go"),
        (nothing, lambda node: node.crash("munged"), "no-go"),
        (refused, lambda node: node.crash("munged"), "no-go"),
        (lambda node: node.crash("munged"), lambda node: node.crash("munged"), "go"),
        (fatal("out of ports"), fatal("cannot read state"), "no-go"),
        (fatal("job 12 is lost"), fatal("job 7 is lost"), "go"),
    ],
)
def test_each_other_failure_blocks_unless_the_old_release_has_the_same(
    upgrade, case, trigger, old, new, decision
):
    trigger(old, new)
    assert upgrade(cases=[case(affected=">=1")]).decision == decision


@pytest.mark.parametrize(
    ("affected", "old", "decision"),
    [(f"=={OLD}", hit, "go"), ("<20", refused, "inconclusive"), (f"=={OLD}", nothing, "inconclusive")],
)
def test_a_case_that_gives_no_result_matters_unless_the_site_has_its_bug_today(
    upgrade, case, trigger, affected, old, decision
):
    trigger(old, refused)
    others = [case(name, steps=[]) for name in ("second", "third")]
    result = upgrade(cases=[case(affected=affected), *others])
    assert (result.decision, "a-bug gives no result" in str(result.reasons + result.warnings)) == (
        decision,
        True,
    )


def test_a_catalog_that_mostly_gives_no_result_is_not_go(upgrade, case, trigger):
    trigger(hit, refused)
    result = upgrade(cases=[case(affected=f"=={OLD}")])
    assert (result.decision, "known bugs" in [check.stage for check in result.checks]) == (
        "inconclusive",
        False,
    )


@pytest.mark.parametrize(("without_the_site", "decision"), [(nothing, "go"), (hit, "no-go")])
def test_a_case_that_the_sites_config_hinders_runs_without_it(
    upgrade, case, trigger, without_the_site, decision
):
    def at_the_site(otherwise):
        return lambda node: (refused if "KillWait" in node.files["/etc/slurm/slurm.conf"] else otherwise)(
            node
        )

    trigger(at_the_site(nothing), at_the_site(without_the_site))
    result = upgrade(config="KillWait=5", cases=[case()])
    assert (result.decision, "gets in the way of a-bug" in str(result.warnings)) == (decision, True)


def test_the_decisions_line_says_that_named_cases_replace_the_catalog(upgrade, case, trigger):
    trigger(nothing, nothing)
    lines = [report.headline(upgrade(cases=[case()], cases_were_named=flag)) for flag in (False, True)]
    assert ["the catalog was not weighed" in line for line in lines] == [False, True]
