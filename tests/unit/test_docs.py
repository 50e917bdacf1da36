import re

import pytest
from support import ROOT, batchlab

from lab.case import load


def test_the_catalog_page_is_in_step_with_the_cases():
    page = (ROOT / "docs/catalog.md").read_text()
    assert page == batchlab("cases", "--markdown").out, "run: batchlab cases --markdown > docs/catalog.md"


@pytest.mark.parametrize("page", ["cases.md", "components.md"])
def test_the_example_case_loads(tmp_path, page):
    (tmp_path / "example.yaml").write_text(
        re.search(r"```yaml\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)[1]
    )
    assert load.load_validated(tmp_path / "example.yaml").definition.witness


def test_the_example_checks_load(tmp_path):
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/checks.md").read_text(), re.S)
    for example in examples:
        (tmp_path / "example.yaml").write_text(f"title: An example\nscheduler: htcondor\n{example}")
        assert load.load_validated(tmp_path / "example.yaml").definition.checks
    assert examples


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
