import re
from collections import Counter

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


def prose_of(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text())


def anchors_of(page):
    """The anchors that GitHub gives a page's headings. It numbers those that repeat."""
    headings = (re.sub(r"\]\(.*?\)", "", text) for text in re.findall(r"(?m)^#+ +(.*?) *$", prose_of(page)))
    counts = Counter(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings)
    return {f"{name}-{n}" if n else name for name, count in counts.items() for n in range(count)}


def dead_links(page):
    def is_alive(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    return [link for link in re.findall(r"\]\((?!http)([^)]+)\)", prose_of(page)) if not is_alive(link)]


@pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda page: page.name
)
def test_links_and_their_anchors_lead_somewhere(page):
    assert dead_links(page) == []


def test_a_dead_link_or_anchor_is_found(tmp_path):
    (tmp_path / "other.md").write_text("# A site's `go`\n## Twice\n## Twice\n```sh\n# comment\n```\n")
    alive = ["other.md", "other.md#a-sites-go", "other.md#twice-1", "#here"]
    dead = ["gone.md", "other.md#here", "other.md#twice-2", "other.md#comment", "#twice"]
    (page := tmp_path / "page.md").write_text("# Here\n" + " ".join(f"[a]({link})" for link in alive + dead))
    assert dead_links(page) == dead
