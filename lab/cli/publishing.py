"""What `matrix`, `nightly` and `report` share."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lab.errors import InputError

if TYPE_CHECKING:
    from lab.campaign.results import MatrixResult


def parse_shard(text: str) -> tuple[int, int]:
    """Parse I/N."""
    found = re.fullmatch(r"\s*(\d{1,6})\s*/\s*(\d{1,6})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise InputError(f"--shard takes I/N, with I from 1 to N, such as 2/3; '{text}' is not that")
    return int(found[1]), int(found[2])


@dataclass(frozen=True)
class ReportFiles:
    """Where the user wants copies of the reports."""

    html: Path | None
    junit: Path | None
    markdown: Path | None

    def write(self, result: "MatrixResult") -> None:
        """Write every report into the result's folder, and then the copies."""
        from lab.campaign.results import REPORT
        from lab.report import matrix, matrix_page

        REPORT.write(result.run_dir / "report.json", result)
        if listed := matrix.to_accept(result):
            (result.run_dir / "to-accept.yaml").write_text(listed, "utf-8", "replace")
        self.write_texts(
            result.run_dir, matrix_page.page(result), matrix.junit(result), matrix.markdown(result)
        )

    def write_texts(self, folder: Path, page: str, junit: str, markdown: str) -> None:
        """Write the three reports into a run folder, and then the copies."""
        reports = [
            ("report.html", self.html, page),
            ("junit.xml", self.junit, junit),
            ("summary.md", self.markdown, markdown),
        ]
        for name, _, text in reports:
            (folder / name).write_text(text, "utf-8", "replace")
        for _, copy, text in reports:
            if copy:
                copy.write_text(text, "utf-8", "replace")
