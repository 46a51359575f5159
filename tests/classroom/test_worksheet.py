import re

import pytest

import metricslab as ml
from metricslab.tools.classroom import records
from metricslab.tools.classroom.worksheet import Worksheet
from tests.classroom.students import (
    PANE,
    answers_file,
    new_computer,
    right_answers,
    run_all,
    typed_in,
)


def seen(**student):
    cells = run_all(typed_in(**student)).values()
    return "\n".join(output["data"]["text/html"] for cell in cells for output in cell["outputs"])


def test_nothing_shows_whether_an_answer_is_right():
    right = right_answers("maple", "s1")
    wrong = ["ab"[answer == "a"] if answer.isalpha() else "0.001" for answer in right]
    pages = [seen(answers=answers) for answers in (right, wrong)]
    masked = [re.sub(r"(Recorded: \(?|>)(0\.\d{3}|[a-d])\)?<", "", page) for page in pages]
    assert pages[0] != pages[1] and masked[0] == masked[1]
    assert "Answers recorded: 10 of 10" in pages[0]


def test_an_answer_is_confirmed_as_it_was_read_or_queried():
    page = seen(answers=["76.9", "about half", "85%", "1/8", "(B)", "0.50"])
    assert page.count("Not recorded") == 2 and "add the % sign" in page
    assert re.findall("Recorded: ([^<]*)", page) == ["85% → 0.85", "1/8 → 0.125", "(b)", "0.50"]


def test_a_missing_percent_sign_gets_the_same_reply_right_or_wrong():
    right = f"{100 * float(right_answers('maple', 's1')[0]):g}"
    assert seen(answers=[right]) == seen(answers=["2.5"])


def test_a_short_worksheet_says_which_cells_to_skip():
    page = seen(code="maple@4")
    assert "no question 4" in page and "Answers recorded: 3 of 3" in page


@pytest.mark.parametrize("blank", ["code", "student_id", "name"])
def test_it_waits_for_all_three_fields(blank):
    assert "Your worksheet" not in seen(answers=[], **{blank: " "})


def test_a_name_stays_text():
    assert "&lt;i&gt;`A`" in seen(name="<i>`A`")


def test_a_file_that_is_brought_back_replaces_no_newer_answer(lessons_folder):
    def given(sheet):
        return {n: record.answer for n, record in sheet.answers.items()}

    brought = records.read(answers_file(answers=["0.1", "0.2", "0.3"])).records
    (lessons_folder / "metricslab-homework.json").unlink()
    sheet = Worksheet("maple", "s1", "A")
    sheet.answer(1, "0.4")
    sheet.keep([*brought, brought[0]._replace(question="3", answer="0.5", time="2999")])
    sheet.answer(2, "")
    assert given(sheet) == {"1": "0.4", "2": "0.2", "3": "0.5"}
    sheet.answer(3, "0.6")  # although the other computer's clock was ahead
    new_computer()
    assert given(Worksheet("Maple", "S1", "B")) == {"1": "0.4", "2": "0.2", "3": "0.6"}
    assert given(Worksheet("maple", "s2", "A")) == given(Worksheet("oak", "s1", "A")) == {}


def test_the_next_student_at_a_computer_is_told_whose_answers_these_are(lessons_folder):
    new_computer()
    Worksheet("maple", "s1", "Ann").answer(1, "0.4")
    Worksheet("maple", "s1", "Bo").greet(PANE)
    assert "has answers from Ann" in PANE.value


def test_a_file_that_is_damaged_under_an_open_sheet_gets_all_its_answers_again(lessons_folder):
    new_computer()
    sheet = Worksheet("maple", "s1", "A")
    sheet.answer(1, "0.4")
    (lessons_folder / "metricslab-homework.json").write_text("{")
    sheet.answer(2, "0.5")
    new_computer()
    assert [Worksheet("maple", "s1", "A").given(n) for n in (1, 2)] == ["0.4", "0.5"]


def test_misuse_gets_a_way_out():
    with pytest.raises(ValueError, match="number first"):
        ml.worksheet("maple", 1, "Student A").answer("0.5")
    with pytest.raises(ValueError, match="100 characters"):
        ml.worksheet("maple", "s1", "A" * 101)
