"""What holds of every scenario in features/."""

import re
from collections import Counter
from functools import cache

import pytest

from lab.case import document, load
from lab.schedulers import SCHEDULERS
from lab.suite import scenarios

pytestmark = pytest.mark.parametrize("scheduler", SCHEDULERS)


@cache
def suite(scheduler):
    return [each.case for each in scenarios.chosen(scheduler, (), ())]


def what_it_does(case):
    content = load.to_dict(case)
    return document.dump({key: content.get(key) for key in ("pool", "steps", "witness", "observe")}).decode()


def test_each_scenario_observes_something_and_has_a_witness_that_can_fail(scheduler):
    assert len(suite(scheduler)) >= 200
    for case in suite(scheduler):
        definition = case.definition
        assert definition.scheduler == scheduler and definition.observe, case.name
        assert any(getattr(each, "run", "").strip() not in ("true", ":") for each in definition.witness), (
            case.name
        )


def test_no_two_scenarios_have_one_title(scheduler):
    titles = Counter(case.definition.title for case in suite(scheduler))
    assert [title for title, count in titles.items() if count > 1] == []


def test_a_scenario_names_what_it_says_that_it_covers(scheduler):
    def is_named(feature, text):
        word = feature.split()[-1].removesuffix("()")
        return re.search(rf"(?i)(?<![a-z]){re.escape(word)}(?![a-z])", text.replace("\\n", " "))

    texts = {case.name: what_it_does(case) for case in suite(scheduler)}
    unnamed = [
        (case.name, feature)
        for case in suite(scheduler)
        for feature in case.definition.covers
        if not is_named(feature, texts[case.name])
    ]
    assert unnamed == []
