import copy
import csv
import io
import zipfile
from pathlib import Path

import pytest

from metricslab import cli, language
from metricslab.classroom import hand_ins, paper
from metricslab.classroom.codes import read_class_code
from tests.classroom.students import (
    FULL_WIDTH,
    WORKSHEET,
    filled_in,
    new_kernel,
    right_answers,
    run,
    saved,
    typed_in,
    written,
)


@pytest.fixture
def grade(tmp_path, monkeypatch):
    """Grade some files through the command line, and read the spreadsheet back."""
    monkeypatch.chdir(tmp_path)

    def grade(files, *options, source="in", code="maple"):
        for name, content in files.items():
            path = Path("in", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else saved(content))
        cli.main(["grade", source, "--class-code", code, *options])
        with open("grades.csv", encoding="utf-8-sig", newline="") as file:
            return {row["File"]: row for row in csv.DictReader(file)}

    return grade


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def cell(notebook, name):
    return next(cell for cell in notebook["cells"] if cell["id"] == name)


def test_a_mistake_is_named_in_the_row_the_overview_and_the_feedback(grade, capsys):
    files = {}
    for student in ("s1", "s2", "s3"):
        answers = right_answers("maple", student)
        f1 = paper.questions(read_class_code("maple"), student)[5]
        if student != "s3":
            answers[5] = written(next(iter(f1.mistakes.values())))
        files[student] = filled_in(student_id=student, answers=answers)
    rows = grade(files, "--feedback", "pages", code=" Maple ")
    assert [(row["Total"], row["Q6 f1-by-hand"]) for row in rows.values()] == [
        ("9", "0"),
        ("9", "0"),
        ("10", "1"),
    ]
    assert "arithmetic mean" in rows["s1"]["Q6 mistake"] and not rows["s1"]["Notes"]
    out = capsys.readouterr().out
    assert "Q6 f1-by-hand (lesson 04): 1 of 3 right\n     2  That is the arithmetic mean" in out
    page = Path("pages/feedback-s3.html").read_text(encoding="utf-8")
    assert f1.text in page and f1.working in page and f"You answered: {answers[5]}" in page


def test_a_hand_in_of_format_1_keeps_its_marks(grade):
    # Saved by JupyterLab; the suffix keeps nbval from running it. Never replace it.
    kept = Path(__file__).with_name("format_1.ipynb.json")
    row = grade({"a": kept.read_bytes()})["a"]
    cells = list(row.values())
    assert (row["ID"], row["Total"], row["Notes"]) == ("Kept-1", "5", "")
    assert "".join(cells[6::2]) == "1011100100"
    assert "recall" in row["Q2 mistake"] and "arithmetic mean" in row["Q6 mistake"]


def test_every_bad_file_says_why_and_the_rest_are_marked(grade):
    good, cleared = saved(filled_in()), filled_in()
    for each in cleared["cells"]:
        each["outputs"] = []
    bad = {
        "empty": (b"", "empty"),
        "short": (good[: len(good) // 2], "cut short"),
        "untouched": (WORKSHEET.read_bytes(), "not run"),
        "typed": (typed_in("maple", "s2", "Student B", ["0.5"]), "not run"),
        "cleared": (cleared, "cleared"),
        "other": (filled_in(code="maple@1-4"), "another class code: maple@1,2,3,4"),
        "large": (good + b" " * 5_000_000, "over 5 MB"),
        "a.pdf": (b"%PDF-1.7\xff\xfe", "not a notebook"),
        "list": (b"[1]", "not a notebook"),
        "deep": (b"[" * 100_000, "not a notebook"),
        "lesson": (b'{"cells": []}', "not the worksheet"),
        "future": (good.replace(b'"format": "1"', b'"format": "2"'), "Upgrade"),
        "edited": (good.replace(b'"question": "1"', b'"question": 1'), "damaged"),
        "short.zip": (zipped({"a": good})[:-30], "damaged"),
        "empty.zip": (zipped({}), "empty"),
    }
    rows = grade({"good": good} | {name: content for name, (content, _) in bad.items()})
    assert rows.pop("good")["Total"] == "10" and rows.keys() == bad.keys()
    for name, (_, reason) in bad.items():
        assert reason in rows[name]["Notes"] and rows[name]["Total"] == "", name


def test_the_latest_hand_in_with_answers_counts(grade):
    first, second = filled_in(answers=["0.001"]), filled_in(student_id=" S1")
    rows = grade({"z": first, "m": second, "a": filled_in(answers=[])})
    assert [rows[name]["Total"] for name in "zma"] == ["", "10", ""]
    assert "second hand-in" in rows["z"]["Notes"] and "m counts" in rows["z"]["Notes"]


def test_nested_folders_and_zips(grade):
    a, b, c = (saved(filled_in(student_id=student)) for student in "abc")
    export = {
        "Student A_1_assignsubmission_file/worksheet.ipynb": a,
        "学生/work.ZIP": zipped({"x/worksheet (1).ipynb.txt": b, "__MACOSX/x/._w.ipynb": b"\0"}),
        "c/.ipynb_checkpoints/worksheet-checkpoint.ipynb": c,
        "c/worksheet.ipynb": b"\xef\xbb\xbf" + c.replace(b"\n", b"\r\n"),
    }
    from_folder = grade(export)
    from_zip = grade({"all.zip": zipped(export)}, "--overwrite", source="in/all.zip")
    for rows in (from_folder, from_zip):
        assert sorted((row["ID"], row["Total"]) for row in rows.values()) == [
            (student, "10") for student in "abc"
        ]


def test_a_damaged_inner_zip_spoils_no_other_file(grade):
    good = saved(filled_in())
    rows = grade({"all.zip": zipped({"a.zip": zipped({"a": good})[10:], "b": good})})
    assert "damaged" in rows["all.zip/a.zip/a"]["Notes"] and rows["all.zip/b"]["Total"] == "10"


def test_limits(grade, monkeypatch):
    nested = b""
    for _ in range(5):
        nested = zipped({"a.zip": nested})
    rows = grade({"a.zip": nested, "b.zip": zipped({"huge": bytes(6_000_000)})})
    assert "too many" in rows["a.zip/a.zip/a.zip/a.zip"]["Notes"]
    assert "over 5 MB" in rows["b.zip/huge"]["Notes"]
    monkeypatch.setattr(hand_ins, "MOST_FILES", 1)
    with pytest.raises(SystemExit, match="one class at a time"):
        grade({})


def test_moved_copied_and_deleted_cells_lose_nothing(grade):
    notebook = filled_in()
    notebook["cells"].reverse()
    notebook["cells"].append(copy.deepcopy(cell(notebook, "answer-2")))
    for name in ("student", "answer-3", "question-4"):
        notebook["cells"].remove(cell(notebook, name))
    assert grade({"a": notebook})["a"]["Total"] == "10"


def test_a_restart_loses_no_other_answer_and_the_latest_wins(grade):
    notebook, kernel = filled_in(), new_kernel()
    run(cell(notebook, "answer-1"), kernel)  # fails, and erases its own record
    run(cell(notebook, "student"), kernel)
    for source in ('sheet.answer(2, "0.001")', 'sheet.answer(3, "")'):
        notebook["cells"].insert(0, {"cell_type": "code", "id": "new", "source": source})
        run(notebook["cells"][0], kernel)
    spare_copy = copy.deepcopy(notebook)
    run(cell(notebook, "summary"), kernel)
    assert grade({"a": spare_copy})["a"]["Total"] == "9"
    row = grade({"a": notebook}, "--overwrite")["a"]
    assert row["Total"] == "8" and row["Notes"].endswith("for question: 1")


def test_answers_to_another_ids_numbers_are_left_out(grade):
    notebook = filled_in()
    first = cell(notebook, "student")
    first["source"] = first["source"].replace("'s1'", "'s2'")
    run(first, new_kernel())
    row = grade({"a": notebook})["a"]
    assert (row["ID"], row["Total"]) == ("s2", "0") and "another ID" in row["Notes"]


def test_no_student_code_runs(grade):
    notebook = filled_in()
    cell(notebook, "student")["source"] = "open('ran', 'w')"
    assert grade({"a": notebook})["a"]["Total"] == "10" and not Path("ran").exists()


def test_excel_keeps_names_and_ids_as_they_were_typed(grade):
    people = {
        "007": "=1+1",
        "202612345678": "学生甲",
        "3-4": '@A, "B"',
        "12345": "-",
        "../x": "<b>",
    }
    files = {f"={n}": filled_in("maple", *person) for n, person in enumerate(people.items())}
    rows = grade(files, "--feedback", "pages")
    assert Path("grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [(row["File"], row["ID"], row["Name"]) for row in rows.values()] == [
        ("'=0", "'007", "'=1+1"),
        ("'=1", "'202612345678", "学生甲"),
        ("'=2", "'3-4", '\'@A, "B"'),
        ("'=3", "12345", "'-"),
        ("'=4", "../x", "<b>"),
    ]
    assert "&lt;b&gt;, ID ../x" in Path("pages/feedback-___x.html").read_text(encoding="utf-8")


def test_a_rare_character_in_a_name_is_kept(grade):
    name = "学生\U00031350\ue000"  # one newer than Python 3.11, and one for private use
    assert grade({"a": filled_in(name=name)})["a"]["Name"] == name


def test_ids_that_look_alike_get_a_page_each(grade):
    grade({i: filled_in(student_id=i) for i in ("a.b", "a_b", "a+b")}, "--feedback", "pages")
    assert len(list(Path("pages").iterdir())) == 3


@pytest.mark.parametrize("existing", ["grades.csv", "pages/feedback-s1.html"])
def test_nothing_is_overwritten_unasked(grade, existing):
    Path("pages").mkdir()
    Path(existing).write_bytes(b"mine")
    with pytest.raises(SystemExit, match="--overwrite"):
        grade({"a": filled_in()}, "--feedback", "pages")
    assert [p.read_bytes() for p in (*Path().glob("*.csv"), *Path().glob("pages/*"))] == [b"mine"]


def test_a_class_may_mix_languages(grade):
    answers = [answer.translate(FULL_WIDTH) for answer in right_answers("maple", "s2")]
    with language.speaking("en"):  # the worksheet changes the language
        chinese = filled_in("ＭＡＰＬＥ", "s2", "学生乙", answers, folder="zh")
    rows = grade({"en": filled_in(), "zh": chinese}, "--feedback", "pages")
    assert [(row["Total"], row["Notes"]) for row in rows.values()] == [("10", "")] * 2
    pages = [Path(f"pages/feedback-{s}.html").read_text(encoding="utf-8") for s in ("s1", "s2")]
    assert ["解答" in page for page in pages] == [False, True]
