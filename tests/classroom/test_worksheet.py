import base64
import json
import re
import shutil
from pathlib import Path

import pytest

import metricslab as ml
from metricslab.exercises.store import Store
from metricslab.tools.classroom import records, saved
from tests.classroom.students import answers_file, right_answers, run_all, typed_in


@pytest.fixture
def kept(lessons_folder, monkeypatch):
    """Where the form's answers are saved."""
    monkeypatch.setattr(saved, "store", Store("homework", records.Record._fields))
    return lessons_folder / "metricslab-homework.json"


def opened(*who):
    form = ml.worksheet()
    form._ipython_display_()
    for box, text in zip(form.boxes, who, strict=False):
        box.value = text
    return form


def fill_in(form, *answers):
    for entry, answer in zip(form.entries, answers, strict=False):
        entry.box.value = answer
    return form


def in_boxes(form):
    return [entry.box.value for entry in form.entries if entry.box.value]


def in_file(form):
    return base64.b64decode(re.search('base64,(.*?)"', form.spare.value)[1])


def answers(content):
    return [
        record.answer
        for n, record in sorted(records.newest(records.read(content).records).items())
        if n
    ]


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
    assert page.count("Not recorded") == 2 and "write 0.125" in page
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


def test_the_homework_file_of_format_1_opens_whole(kept):
    # Release 0.2.0 wrote it. Never replace it.
    shutil.copy(Path(__file__).with_name("homework_1.json"), kept)
    assert in_boxes(opened("maple@1-4", "s01", "Student A")) == ["0.831", "1/8", "c", "0.526"]
    assert in_boxes(opened("七班", "2026001", "学生乙")) == ["75%", "b"]


def test_the_form_says_which_lessons_the_code_sets(kept):
    assert "sets: 1, 2, 3, 4, 5, 6." in opened("maple", "s1", "A").greeting.value
    assert "sets: 2, 5." in opened("maple@2,5", "s1", "A").greeting.value


def test_cells_leave_the_forms_answers_alone(kept):
    fill_in(opened("maple", "s1", "Student A"), "0.4")
    before = kept.read_bytes()
    assert "Recorded: 0.9" in seen(answers=["0.9"]) and kept.read_bytes() == before


def test_the_form_opens_empty_and_another_name_needs_the_id_again(kept):
    form = fill_in(opened("maple", "s1", "Ann Lee"), "0.4")
    assert [box.value for box in opened().boxes] == ["", "", ""]
    assert in_boxes(opened("Maple", "S1", "LEE, Ann")) == ["0.4"]
    form.boxes[2].value = "Cy"
    for shared in (form, opened("maple", "s1", "Cy")):
        assert (shared.boxes[1].value, shared.entries) == ("", [])
        assert "Type your own ID again" in shared.greeting.value
    form.boxes[1].value = "s2"
    fill_in(form, "0.7")
    renamed = opened("maple", "s1", "Ann M. Lee")
    renamed.boxes[1].value = "s1"
    assert in_boxes(renamed) == in_boxes(opened("maple", "s1", "Ann M. Lee")) == ["0.4"]


def test_download_and_remove_takes_only_this_sheet(kept):
    fill_in(opened("maple", "s2", "Cy"), "0.7")
    form = fill_in(opened("maple", "s1", "Ann"), "0.4", "a half")
    assert "what you typed last for question 2" in form.summary.value
    with pytest.raises(ValueError, match="not recorded"):
        form.download_and_remove()
    fill_in(form, "0.4", "")
    assert "Not recorded" not in form.summary.value
    form.download_and_remove()
    assert answers(in_file(form)) == ["0.4"] and not form.entries
    assert "Ann" not in kept.read_text() and in_boxes(opened("maple", "s2", "Cy")) == ["0.7"]


def test_two_open_forms_agree_with_their_files(kept):
    one, other = (fill_in(opened("maple", "s1", "A"), "0.4") for _ in range(2))
    fill_in(one, "0.5", "0.6")
    other.download()
    assert answers(in_file(other)) == in_boxes(other) == ["0.5", "0.6"]


def test_a_file_that_is_brought_back_replaces_no_newer_answer_and_says_so(kept):
    first, second = (answers_file(answers=given) for given in (["0.1"] * 3, ["0.1", "0.2"]))
    form = fill_in(opened("maple", "s1", "Cy"), "0.4")
    form.carry_on(first)
    assert "from the file: 2 of 3" in form.brought.value and ">0.1<" in form.brought.value
    form.carry_on(second)
    assert in_boxes(form) == ["0.4", "0.2", "0.1"] and form.boxes[2].value == "Student A"


def test_an_answer_is_newer_than_one_from_a_clock_that_was_ahead(kept, grade):
    ahead = re.sub(rb'"time": "\d+', b'"time": "2996', answers_file(answers=["0.1"]))
    form = opened()
    form.carry_on(ahead)
    fill_in(form, right_answers("maple", "s1")[0])
    rows = grade({"b": ahead, "a": in_file(form)})
    assert sorted(row["Total"] for row in rows.values()) == ["", "1"]


def test_a_file_that_is_damaged_under_an_open_sheet_gets_all_its_answers_again(kept):
    form = fill_in(opened("maple", "s1", "A"), "0.4")
    kept.write_text("{")
    fill_in(form, "0.4", "0.5")
    assert [e["answer"] for e in json.loads(kept.read_bytes())["entries"].values()] == [
        "0.4",
        "0.5",
    ]


def test_misuse_gets_a_way_out():
    with pytest.raises(ValueError, match="number first"):
        ml.worksheet("maple", 1, "Student A").answer("0.5")
    with pytest.raises(ValueError, match="100 characters"):
        ml.worksheet("maple", "s1", "A" * 101)
