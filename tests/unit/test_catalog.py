"""The catalog's folders and tags, and what each of its cases must have."""

import pytest
from support import ROOT, batchlab

from lab import settings
from lab.case import catalog, tags
from lab.case.verdict import Expected
from lab.errors import InputError

KINDS = {"crash", "hang", "leak", "memory-error", "control"}
KINDS |= {"stuck-job", "lost-job", "lost-output", "wrong-accounting", "wrong-result"}


def chosen(*wanted):
    return {case.name for case in catalog.chosen(None, wanted)}


def test_each_tag_narrows_and_a_comma_means_either():
    assert "offline-ep" in chosen("negotiator") & chosen("CRASH", "htcondor")
    assert chosen("slurm", "crash") == chosen("slurm") & chosen("crash") != chosen("crash")
    assert chosen("rest, leak") == chosen("rest") | chosen("leak")
    assert "schedd-cron-stderr-leak" in chosen("schedd", "leak") - chosen("crash")
    assert "condor-q-circular-requirements" in chosen("condor_q", "tool")


def test_tags_that_select_nothing_are_refused():
    with pytest.raises(InputError, match="did you mean 'schedd'"):
        chosen("sched")
    for command in ("cases", "matrix", "nightly"):
        ran = batchlab(command, "--tag", "schedd", "--tag", "slurm")
        assert (ran.status, "no case has all of these tags" in ran.err) == (2, True)


def test_a_case_is_still_found_by_its_path_without_the_schedulers_folder():
    assert catalog.find(str(ROOT / "cases/offline-ep.yaml")).path == settings.case_files()["offline-ep"]


def test_no_two_files_have_one_name():
    assert sorted(ROOT.glob("cases/**/*.yaml")) == sorted(settings.case_files().values())


@pytest.mark.parametrize("name", catalog.names())
def test_a_case_is_in_its_folder_and_has_a_kind_a_source_and_a_witness(name):
    case = catalog.find(name)
    definition = case.definition
    assert case.path.parent.name == definition.scheduler
    assert KINDS.intersection(tags.of(definition))
    assert definition.witness
    assert definition.control or definition.references
    for version, verdict in definition.tested_on.items():
        assert definition.expected(version) in (Expected(verdict), Expected.EITHER), version
