import html
import pkgutil
import re
from collections import Counter
from functools import cache

import markdown
import pytest
import yaml
from guides import GUIDES, examples_in, shows
from support import ROOT, batchlab

from lab.case import load
from lab.case.conditions import Succeeds
from lab.case.pool_spec import PoolSpec
from lab.catalog import catalog
from lab.cli.main import app
from manual import case_keys, hooks, json_keys
from manual.keys import keys_of


@cache
def built(page):
    """A page's Markdown, with what the site's build generates for it."""
    return hooks.on_page_markdown(page.read_text())


def test_the_catalog_page_has_every_case():
    page = built(ROOT / "docs/catalog.md")
    assert [path.stem for path in ROOT.glob("cases/*/*.yaml") if f"| {path.stem} |" not in page] == []


def test_the_site_shows_a_cases_ranges_and_title_as_they_are_written():
    shown = html.unescape(markdown.markdown(built(ROOT / "docs/catalog.md"), extensions=["tables"]))
    definition = catalog.find("factory-bad-int").definition
    assert f"<td>{definition.title}</td>\n<td>{'; '.join(definition.affected)}</td>" in shown


def test_the_page_of_commands_has_every_option_that_help_lists():
    sections = dict(re.findall(r"(?ms)^## (\w+)\n(.*?)(?=^## |\Z)", built(ROOT / "docs/commands.md")))
    assert set(sections) == {each.callback.__name__ for each in app.registered_commands}
    listed = re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", batchlab("upgrade", "--help").out)
    assert [option for option in listed if option not in sections["upgrade"]] == ["--help"]


def test_every_command_that_prints_json_is_on_the_page_of_json_keys():
    documented = {word for title in json_keys.PRINTED for word in re.findall(r"\w+", title)}
    commands = {each.callback.__name__ for each in app.registered_commands}
    assert commands - documented == {"shell", "show"}


@pytest.mark.parametrize("page", [case_keys, json_keys], ids=["case", "json"])
def test_every_key_has_a_meaning(page):
    lacking = [
        f"{model.__name__}.{key.name}" for model in page.models() for key in keys_of(model) if not key.meaning
    ]
    assert lacking == [], "write a docstring under the field"


def test_each_listed_meaning_is_of_a_key_that_exists():
    listed = yaml.safe_load((ROOT / "manual/meanings.yaml").read_text())
    del listed["anywhere"]
    for name, meanings in listed.items():
        model = pkgutil.resolve_name(name)
        assert set(meanings) <= set(getattr(model, "model_fields", model.__annotations__)), name


def test_a_key_has_the_name_that_users_write_and_the_meaning_of_its_nearest_model():
    pool = {key.name: key.meaning for key in keys_of(PoolSpec)}
    assert "components" in pool["with"] and "components" not in pool
    assert {key.name: key.meaning for key in keys_of(Succeeds)}["timeout"] == "How long to wait for that."


def test_the_readme_is_short_and_shows_only_what_a_guide_does():
    text = (ROOT / "README.md").read_text()
    assert len(text.splitlines()) < 100
    tested = dict(example for guide in GUIDES for example in examples_in(guide.read_text()))
    assert len(examples_in(text)) == len(GUIDES)
    for command, shown in examples_in(text):
        assert shows(shown, tested[command]), command


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.name)
def test_a_guide_begins_with_a_command(guide):
    assert re.match(r"# .*\n\n```\n\$ batchlab ", guide.read_text())


def test_output_that_differs_from_what_a_guide_shows_is_noticed():
    shown = "GO: 25.14.1 (debian:sid); 1 of ...\n...\nend\n"
    assert shows(shown, "\nGO: 26.0.1 (debian:sid); 1 of 1 job\nmore\nend\n")
    assert not shows(shown, "NO-GO: 25.14.1 (debian:sid); 1 of 1 job\nend\n")
    assert not shows(shown, "GO: 25.14.1 (debian:sid); 1 of 1 job\nend\nmore\n")


@pytest.mark.parametrize("page", ["cases.md", "components.md", "scenarios.md"])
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
    return re.sub(r"(?ms)^ *```.*?^ *```", "", built(page))


def anchors_of(page):
    """The anchors that GitHub gives a page's headings. It numbers those that repeat. A generated one names its own."""
    headings = (re.sub(r"\]\(.*?\)", "", text) for text in re.findall(r"(?m)^#+ +(.*?) *$", prose_of(page)))
    counts = Counter(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings)
    named = set(re.findall(r"\{#([\w-]+)\}", prose_of(page)))
    return named | {f"{name}-{n}" if n else name for name, count in counts.items() for n in range(count)}


def dead_links(page):
    def is_alive(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    return [link for link in re.findall(r"\]\((?!http)([^)]+)\)", prose_of(page)) if not is_alive(link)]


@pytest.mark.parametrize(
    "page",
    sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]),
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_links_and_their_anchors_lead_somewhere(page):
    assert dead_links(page) == []


def test_a_dead_link_or_anchor_is_found(tmp_path):
    (tmp_path / "other.md").write_text("# A site's `go`\n## Twice\n## Twice\n```sh\n# comment\n```\n")
    alive = ["other.md", "other.md#a-sites-go", "other.md#twice-1", "#here"]
    dead = ["gone.md", "other.md#here", "other.md#twice-2", "other.md#comment", "#twice"]
    (page := tmp_path / "page.md").write_text("# Here\n" + " ".join(f"[a]({link})" for link in alive + dead))
    assert dead_links(page) == dead
