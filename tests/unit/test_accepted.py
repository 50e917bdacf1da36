import pytest

from lab.compare import accepted
from lab.errors import InputError


@pytest.fixture
def read(tmp_path):
    def from_bytes(content):
        (tmp_path / "accepted.yaml").write_bytes(content)
        return accepted.read(tmp_path / "accepted.yaml")

    return from_bytes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_any_editor_gives_the_same_ids(read, encoding):
    text = "# ours\r\n\r\n- {id: ' Script-0A1B2C3D ', reason: We no longer use it}\r\n"
    assert read(text.encode(encoding)) == {"script-0a1b2c3d": "We no longer use it"}


def test_a_file_with_only_comments_accepts_nothing(read):
    assert read(b"# nothing yet\n") == {}


@pytest.mark.parametrize(
    ("content", "place"),
    [
        (b"- {id: a, reason: b}\n- {id: c}\n", r"yaml:2: \[1\].reason"),
        (b"- {id: a, reason: ''}\n", r"yaml:1: \[0\].reason"),
        (b"id: a\nreason: b\n", "yaml:1: "),
        (b"- a\n", r"yaml:1: \[0\]"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, content, place):
    with pytest.raises(InputError, match=f"{place}.*each entry is written as"):
        read(content)


def test_an_id_depends_on_every_part_of_a_findings_identity():
    ids = {accepted.finding_id("script", *parts) for parts in [("a", "b"), ("ab",), ("a", "c"), ("a", "b")]}
    assert len(ids) == 3
