"""What two runs of one scenario come to."""

import json
from dataclasses import replace

import pytest
from observed_runs import changes, output, run

from lab.compare.pairs import compare
from lab.failure.failure import Failure

CRASH = Failure("signal", "schedd", "ap", 7, None, "SchedLog", 1, signal=11)
AD = "".join(f"Attribute{number} = {number}\n" for number in range(6))


@pytest.mark.parametrize(
    ("before", "after", "kinds"),
    [
        (AD, f"{AD}New = 1", ["added"]),
        (f"{AD}Old = 1", AD, ["lost"]),
        (f"{AD}Memory = 1024", f"{AD}Memory = 128", ["changed"]),
        ("B = 1\nA = 2", "A = 2\nB = 1", []),
        ("a\nb", "b\na", ["changed"]),
        ("1", "1\n1", ["changed"]),
        (AD, "", ["lost"]),
        (AD, f"{AD}\n{AD}", ["changed"]),
        ("The job was held.", "the job was held", ["wording"]),
        ("The job is held now", "The job is running now", ["changed"]),
        ("It took 1.5 of them", "It took 15 of them", ["changed"]),
        ("done", "done\nTo see your jobs, run this", ["added"]),
        ("done", "done\nthe transfer has failed", ["changed"]),
        ("ID STATE\n1 up", "ID STATE CODE\n1 up 7", ["added"]),
        ("ID STATE\n1 up", "ID CODE STATE\n1 7 up", ["changed", "added"]),
        (output(), output(stderr="ERROR: no", status=1), ["broken"]),
        (output(stderr="ERROR: bad value", status=1), output(), ["changed"]),
        (output(stderr="unrecognized option -x", status=1), output(), ["added"]),
        (output(stderr="ERROR: bad value", status=1), output(stderr="ERROR: wrong", status=1), ["wording"]),
        (output(stderr="ERROR: bad value", status=1), output(status=1), ["lost"]),
        (output(status=1), output(status=2), ["changed"]),
        (output("a text"), output(stderr="a text"), ["changed"]),
        (output(stderr="unrecognized option -x", status=2), output(stderr="bad value", status=1), ["added"]),
        (
            output(stderr="bad value", status=1),
            output(stderr="unrecognized option -x", status=2),
            ["changed", "wording"],
        ),
        ("A|Planned|B\n1|2|3", "A|PLND Down|B\n1|2|3", ["lost", "added"]),
    ],
)
def test_each_change_has_its_kind(before, after, kinds):
    assert [change.kind for change in changes(before, after)] == kinds


def test_a_part_of_a_document_that_is_gone_is_one_change():
    kept = {f"key{number}": number for number in range(8)}
    [change] = changes(json.dumps(kept | {"usage": {"a": 1, "b": {"c": 2}}}), json.dumps(kept))
    assert change.summary == "usage is gone"


def test_one_edit_has_one_id_in_any_field_line_and_scenario():
    [in_a_field] = changes('Dir = "/x/dir_1"', 'Dir = "/x/dir_1/scratch"', "one")
    found = changes(
        "cannot read /x/dir_2/a from there, as it seems",
        "sorry, but cannot read /x/dir_2/scratch/a from there, as it seems",
        "two",
    )
    assert (len(found), found[1].id) == (2, in_a_field.id)


@pytest.mark.parametrize(
    ("one", "two"),
    [
        (("Err = /a/out", "Err ="), ("Err = /b/log", "Err =")),
        (("done", "done\nto see it, ask for 710007"), ("done", "done\nto see it, ask for 710042")),
        (
            ("it is to start at 5 using one node", "it is to start at 5 a using one node"),
            ("job 7 is to start at 66 using two", "job 7 is to start at 66 a using two"),
        ),
        (
            ("hold error: the job has ended", "hold error:the job has ended"),
            ("debug error: you may not do that", "debug error:you may not do that"),
        ),
    ],
)
def test_one_change_has_one_id_whatever_stands_around_it(one, two):
    [first], [second] = changes(*one, "one"), changes(*two, "two")
    assert first.id == second.id


def test_a_changed_sign_of_two_values_is_two_changes():
    assert changes("Nice = 5", "Nice = -5")[0].id != changes("Rank = 5", "Rank = -5")[0].id


def test_a_line_that_has_changed_and_moved_is_one_change():
    [change] = changes("step 1 was cancelled\na\nb", "a\nb\nstep 1 was cancelled by a signal")
    assert (change.before, change.after) == ("step 1 was cancelled", "step 1 was cancelled by a signal")


def test_a_listing_is_compared_by_its_names_alone():
    before, after = (
        output(text, reading={"names": "--[a-z]+"})
        for text in ("--all  shows all\n--old --long", "[--long] [--all] every job\n[--new]")
    )
    assert [change.summary for change in changes(before, after)] == ["--old is gone", "--new is new"]
    assert [
        change.kind.blocks for change in changes(before, output("no help", reading={"names": "--a"}))
    ] == [True]


def test_a_command_that_was_ignored_and_now_works_is_one_addition_and_a_lost_warning_is_not():
    ignored = output(AD, "WARNING: the line 'retry = 4G' was unused by condor_submit. Is it a typo?")
    assert [change.summary for change in changes(ignored, f"{AD}Retry = 4\nMore = 1")] == [
        "retry was ignored, and now has an effect"
    ]
    assert [change.kind for change in changes(ignored, AD)] == ["lost"]
    assert [change.kind for change in changes(ignored, output(stderr="ERROR: bad", status=1))] == ["changed"]


def test_an_expression_that_has_gained_a_clause_is_one_change_and_another_operator_is_a_second():
    old = "Requirements = Arch == 1 && Disk > 2 && Memory > 3 && Cpus > 4"
    new = "Requirements = Arch == 1 && (isNewer(Version) || Disk > 2 && Memory > 3) && Cpus > 4"
    assert (len(changes(old, new)), len(changes(old, new.replace("Cpus >", "Cpus <")))) == (1, 2)


def test_a_table_that_only_one_side_lays_out_as_one_is_shown_as_it_was_printed():
    [change] = changes("ID CMD\n1 sleep 600", "ID CMD\n1 sleep")
    assert (change.before, change.after) == ("1 sleep 600", "1 sleep")


def test_a_bare_value_that_changes_alike_in_two_scenarios_is_two_changes():
    assert changes("0", "1", "one")[0].id != changes("0", "1", "two")[0].id


def test_accepting_one_new_value_does_not_accept_the_next():
    ids = [
        changes(f"Memory = {old}", f"Memory = {new}")[0].id for old, new in [(1, 128), (3, 128), (128, 256)]
    ]
    assert ids[0] == ids[1] != ids[2]


def test_a_crash_is_the_only_change_of_its_pair_and_one_on_both_sides_is_none():
    crashed = run("b", failures=[CRASH])
    assert [change.kind for change in compare("mine", run("a"), crashed).changes] == ["crash"]
    assert compare("mine", run("b", failures=[replace(CRASH, pid=9)]), crashed).changes == []


def test_a_tools_crash_hides_no_other_answer():
    crash = replace(CRASH, kind="tool")
    before = run(output("1"), output("fine", name="other"))
    after = run(output("2"), output(status=139, name="other"), failures=[crash])
    assert [change.kind for change in compare("mine", before, after).changes] == ["crash", "changed"]


def unseen(**more):
    wait = output("idle", name="witness 1", status=124, timed_out=True, seconds=30, **more)
    return run(wait, stopped="witness not seen")


def test_a_scenario_whose_witness_fails_on_both_sides_is_not_compared():
    pair = compare("mine", unseen(), unseen())
    assert (pair.changes, pair.not_compared[""]) == ([], "on both sides, witness not seen")


def test_a_timeout_is_a_change_only_on_a_quiet_machine_and_by_a_wide_margin():
    assert [change.kind for change in compare("mine", run("a", seconds=3), unseen()).changes] == ["broken"]
    for before, after in [(run("a", seconds=3), unseen(was_busy=True)), (run("a", seconds=20), unseen())]:
        pair = compare("mine", before, after)
        assert (pair.changes, "" in pair.not_compared) == ([], True)


def test_a_step_that_fails_on_both_sides_shows_nothing_whatever_it_prints():
    before, after = (
        run(output(stderr=text, status=1, name="step 1"), stopped="step 1") for text in ("no", "nay")
    )
    assert "" in compare("mine", before, after).not_compared


@pytest.mark.parametrize("keys", [{"status": 127}, {"is_cut": True}])
def test_a_missing_command_and_a_cut_output_are_not_compared(keys):
    pair = compare("mine", run(output(**keys)), run(output(**keys)))
    assert ("it" in pair.compared, list(pair.not_compared)) == (False, ["it"])
