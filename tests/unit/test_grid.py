"""A night of a hundred cases, as a grid."""

from pathlib import Path

from lab.campaign import baseline
from lab.campaign.cell import Cell
from lab.campaign.findings import BaselineEntry
from lab.campaign.results import MatrixResult
from lab.report import grid, matrix, matrix_page


def cell(number, spec, verdict, expected=None):
    status = 0 if expected in (None, verdict) else 125 if verdict == "inconclusive" else 1
    known = {"scheduler": "slurm", "version": "1.0", "reason": "why", "status": status}
    return Cell(case=f"case-{number}", spec=spec, verdict=verdict, expected=expected or verdict, **known)


def hundred():
    cells = [cell(number, "old", "reproduced" if number < 70 else "clean") for number in range(100)]
    odd = {5: cell(5, "new", "inconclusive", "clean"), 90: cell(90, "new", "reproduced", "clean")}
    return cells + [odd.get(number) or cell(number, "new", "clean") for number in range(100)]


def test_what_is_not_as_expected_comes_first_and_the_rest_is_grouped_with_none_left_out():
    result = MatrixResult.of(hundred(), Path("night"))
    [found] = grid.grids(result)
    assert list(found.rows) == ["case-90", "case-5"]
    assert [(group.verdicts, len(group.rows)) for group in found.groups] == [
        (("reproduced", "clean"), 69),
        (("clean", "clean"), 29),
    ]
    assert len(matrix.markdown(result).splitlines()) < 25
    assert "case-42," in matrix.markdown(result).replace("\\", "")
    assert matrix_page.page(result).count('href="#cell-') == matrix.junit(result).count("<testcase") == 200


def test_a_newly_fixed_case_stands_alone_although_it_passes():
    cells = hundred()
    before = {cells[107].key: BaselineEntry(place=cells[107].key, version="1.0", verdict="reproduced")}
    [found] = grid.grids(MatrixResult.of(cells, Path("night"), changes=baseline.compare(cells, before)))
    assert list(found.rows) == ["case-90", "case-5", "case-7"]


def test_a_release_that_is_not_available_does_not_undo_the_groups():
    cells = [cell(number, "old", "clean") for number in range(20)]
    cells += [
        Cell.untested(each.key.model_copy(update={"spec": "gone"}), "no such release") for each in cells
    ]
    [found] = grid.grids(MatrixResult.of(cells, Path("night")))
    assert (found.rows, [group.verdicts for group in found.groups]) == ({}, [("clean", "?? not tested")])


def test_a_few_cases_are_not_grouped():
    [found] = grid.grids(
        MatrixResult.of([cell(number, "old", "clean") for number in range(5)], Path("night"))
    )
    assert (len(found.rows), found.groups) == (5, [])
