"""Careless students with the worksheet of one cell for each answer, which teachers still have."""

import pytest

from tests.classroom.students import notebook, right_answers, run_all, typed_in

RIGHT = right_answers("maple", "s1")


@pytest.mark.parametrize(
    ("cell", "total", "lost"),
    [
        ({"source": f'sheet.answer(4, "{RIGHT[3]}");'}, 10, ""),
        ({"source": f"sheet.answer(4, {RIGHT[3]}0)"}, 10, ""),
        ({"source": f"sheet.answer(4, 1 * {RIGHT[3]})"}, 10, ""),
        ({"source": f'sheet.answer(3, "{RIGHT[3]}")'}, 8, "3"),
        ({"cell_type": "markdown"}, 9, "4"),
        ({"source": f"sheet.answer(4, “{RIGHT[3]}”)"}, 3, "4, 5, 6, 7, 8, 9, 10"),
        ({"source": f'sheet.answer（4，"{RIGHT[3]}"）'}, 3, "4, 5, 6, 7, 8, 9, 10"),
        ({"source": "sheet.answer(4, 0,81)"}, 3, "4, 5, 6, 7, 8, 9, 10"),
        ({"source": "sheet.answer(4, 85%)"}, 3, "4, 5, 6, 7, 8, 9, 10"),
    ],
)
def test_an_answer_that_was_not_recorded_gets_a_note(grade, cell, total, lost):
    cells = typed_in()
    cells["answer-4"] |= cell
    row = grade({"a": notebook(run_all(cells))})["a"]
    assert (row["Total"], row["Notes"].rpartition("question: ")[2]) == (str(total), lost)


@pytest.mark.parametrize(("old", "new", "code"), [("s1", "s2", "maple"), ("maple", "oak", "oak")])
def test_answers_to_other_numbers_get_a_note(grade, old, new, code):
    cells = run_all(typed_in())
    cells["student"]["source"] = cells["student"]["source"].replace(old, new)
    run_all({"student": cells["student"]})
    row = grade({"a": notebook(cells)}, code=code)["a"]
    assert row["Total"] == "0" and "under another ID or class code" in row["Notes"]

    row = grade({"a": notebook(run_all(cells))}, "--overwrite", code=code)["a"]
    assert "worked out for another ID or class code" in row["Notes"]


def test_moved_and_deleted_cells_lose_nothing(grade):
    cells = run_all(typed_in())
    kept = {key: cells[key] for key in reversed(cells) if key not in ("student", "answer-3")}
    assert grade({"a": notebook(kept)})["a"]["Total"] == "10"
