import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from metricslab import language
from metricslab.tools.classroom import hand_ins, paper
from metricslab.tools.classroom.codes import read_class_code
from tests.classroom.students import (
    FULL_WIDTH,
    answers_file,
    notebook,
    right_answers,
    run_all,
    typed_in,
    written,
)
from tests.notebooks import FOLDER

HERE = Path(__file__).parent


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def on_disk():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def test_the_summary_says_what_was_asked_and_chosen_and_who_needs_help(grade, capsys):
    files = {}
    for student in ("s1", "s2"):
        answers = right_answers("maple", student)
        choice, f1 = paper.questions(read_class_code("maple"), student)[4:6]
        answers[4] = next(k for k, text in choice.choices.items() if "highest accuracy" in text)
        answers[5] = written(next(iter(f1.mistakes.values())))
        files[student] = answers_file(student, answers=answers[: 10 if student == "s1" else 6])
    files["s3"], files["s4"] = answers_file("s3"), answers_file("s4", answers=[])
    rows = grade(files, "--feedback", "pages", code=" Maple ")
    assert [row["Total"] + "/" + row["Q6 f1-by-hand"] for row in rows.values()] == [
        *("8/0", "4/0", "10/1", "0/0")
    ]
    assert "arithmetic mean" in rows["s1"]["Q6 mistake"] and not rows["s1"]["Notes"]
    out = capsys.readouterr().out
    assert "Mean mark: 7.3 of 10" in out and "s4): No answer is recorded" in out
    assert f"Q6 {f1.title} (lesson 04): 1 of 3 right" in out and "2  That is the arithmetic" in out
    assert choice.text in out and "2  Chose “The highest accuracy" in out
    assert "Student A s2: 4 of 10. Lessons to go over: 03, 04, 05, 06" in out and "A s1:" not in out
    page = Path("pages/feedback-s2.html").read_text(encoding="utf-8")
    assert f1.text in page and f1.working in page and f"You answered: {answers[5]}" in page


@pytest.mark.parametrize(
    ("kept", "name", "marks"),
    [("format_1.ipynb.json", "Student A", "1011100100"), ("format_2.json", "学生乙", "0111111111")],
)
def test_a_kept_hand_in_keeps_its_marks(grade, kept, name, marks):
    # Both came from JupyterLab; the suffix keeps nbval from running the first. Never replace them.
    row = grade({"a": (HERE / kept).read_bytes()})["a"]
    assert (row["Name"], row["Total"], row["Notes"]) == (name, str(marks.count("1")), "")
    assert "".join([*row.values()][6::2]) == marks


def test_every_bad_file_says_why_and_the_rest_are_marked(grade, tmp_path):
    good, old = answers_file(), notebook(run_all(typed_in()))
    bad = {
        "empty": (b"", "empty"),
        "short": (good[: len(good) // 2], "cut short"),
        "short.ipynb": (old[: len(old) // 2], "cut short"),
        "form.ipynb": ((FOLDER / "worksheet.ipynb").read_bytes(), "This is the notebook"),
        "unrun.ipynb": (notebook(typed_in()), "cleared"),
        "other": (answers_file(code="maple@1-4"), "another class code: maple@1,2,3,4"),
        "large": (good + b" " * 5_000_000, "over 5 MB"),
        "a.pdf": (b"%PDF-1.7\xff\xfe", "is not the file"),
        "list": (b"[1]", "is not the file"),
        "deep": (b"[" * 100_000, "is not the file"),
        "lesson": ((FOLDER / "01_accuracy.ipynb").read_bytes(), "is not the file"),
        "future": (good.replace(b'"format": "2"', b'"format": "3"'), "Upgrade"),
        "edited": (good.replace(b'"question": "1"', b'"question": 1'), "damaged"),
        "short.zip": (zipped({"a": good})[:-30], "damaged"),
        "empty.zip": (zipped({}), "empty"),
        "a.rar": (b"Rar!\x1a\x07", "Unpack it"),
        "a.7Z": (b"7z\xbc\xaf", "Unpack it"),
    }
    rows = grade({"good": good} | {name: content for name, (content, _) in bad.items()})
    assert rows.pop("good")["Total"] == "10" and rows.keys() == bad.keys()
    for name, (_, reason) in bad.items():
        assert reason in rows[name]["Notes"] and rows[name]["Total"] == "", name
    Path("in/late").symlink_to(tmp_path)
    assert "link to a folder" in grade({}, "--overwrite")["late"]["Notes"]


def test_one_students_files_are_merged_with_the_newest_answer_to_each_question(
    grade, table, capsys
):
    right = right_answers("maple", "s1")
    first = notebook(run_all(typed_in(name="Emma", answers=["0.001", *right[1:9]])))
    second = answers_file(" S1", "STONE, Emma", [right[0], "0.001", *[""] * 7, right[9]])
    rows = grade({"z": first, "m": second, "a": answers_file(name="Em St", answers=[])})
    assert [rows[name]["Total"] for name in "zma"] == ["", "9", ""]
    assert "This has 8 right, and is merged into m" in rows["z"]["Notes"]
    assert [[*row.values()] for row in table("grades-gradebook.csv")] == [
        ["S1", "STONE, Emma", "9"]
    ]
    assert "Students marked: 1." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("names", "totals"),
    [
        (("Student A", "Student B"), ["", ""]),
        (("王丽", "李明"), ["", ""]),
        (("रीमा", "राम"), ["10", ""]),
        (("Cy Odell", "Bob"), ["10", ""]),
        (("Cy Odell", "?"), ["10", ""]),
    ],
)
def test_with_no_list_only_the_longest_name_of_an_id_counts(grade, table, names, totals):
    rows = grade({name: answers_file(name=name) for name in names})
    assert [rows[name]["Total"] for name in names] == totals
    assert "Held, with 10 of 10" in rows[names[1]]["Notes"]
    assert len(table("grades-gradebook.csv")) == totals.count("10")


def test_of_different_sheets_the_later_counts(grade, table, capsys):
    grade({"typo": answers_file("s11"), "mended": answers_file("s1", answers=["0.001"])})
    assert "One name, counted under several IDs" in capsys.readouterr().out
    rows = grade({}, "--overwrite", "--assign", "typo=s1")
    assert "This has 10 right, on other questions. mended counts" in rows["typo"]["Notes"]
    assert [[*row.values()] for row in table("grades-gradebook.csv")] == [["s1", "Student A", "0"]]


def test_a_near_miss_is_told_the_rule(grade):
    right = right_answers("maple", "s1")[0]
    rough = f"{round(float(right), 2) + 0.01:.2f}"
    remark = grade({"a": answers_file(answers=[rough])})["a"]["Q1 mistake"]
    assert remark.startswith(f"The answer is {right}, not {rough}. A number must be within 0.001")


def test_nested_folders_and_zips(grade):
    a, b, c = map(answers_file, "abc")
    export = {
        "Student A_1_assignsubmission_file/answers.json": a,
        "学生/work.ZIP": zipped({"x/answers (1).json.txt": b, "__MACOSX/x/._w.json": b"\0"}),
        "c/.ipynb_checkpoints/answers-checkpoint.json": c,
        "Week 1_c_attempt_2027-01-02-10-00-00_answers.json": b"\xef\xbb\xbf" + c,
        "Week 1_c_attempt_2027-01-02-10-00-00.txt": b"Name: Student C",
    }
    from_folder = grade(export)
    from_zip = grade({"all.zip": zipped(export)}, "--overwrite", source="in/all.zip")
    for rows in (from_folder, from_zip):
        assert sorted(row["ID"] + row["Total"] for row in rows.values()) == ["a10", "b10", "c10"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("张三", "gbk"), ("陶喆", "gbk"), ("张三", "utf-8"), ("José", "utf-8"), ("Hélène", "cp437")],
)
def test_a_name_in_a_zip_with_no_flag_for_its_encoding(grade, name, encoding):
    written = name.encode(encoding)
    archive = zipped({"#" * len(written): answers_file()}).replace(b"#" * len(written), written)
    assert grade({"a.zip": archive})[f"a.zip/{name}"]["Total"] == "10"


def test_limits(grade, monkeypatch):
    nested, good = b"", answers_file()
    for _ in range(5):
        nested = zipped({"a.zip": nested})
    files = {"a.zip": nested, "b.zip": zipped({"huge": bytes(6_000_000)})}
    files["c.zip"] = zipped({"bomb": good}, zipfile.ZIP_BZIP2)
    files["d.zip"] = zipped({"cut.zip": zipped({"a": good})[10:], "good": good})
    rows = grade(files)
    assert "Unpack it" in rows["a.zip/a.zip/a.zip/a.zip"]["Notes"]
    assert "over 5 MB" in rows["b.zip/huge"]["Notes"] and "Unpack it" in rows["c.zip/bomb"]["Notes"]
    assert "damaged" in rows["d.zip/cut.zip/a"]["Notes"] and rows["d.zip/good"]["Total"] == "10"
    monkeypatch.setattr(hand_ins, "MOST_FILES", 1)
    with pytest.raises(SystemExit, match="in parts"):
        grade({})


def test_no_student_code_runs(grade):
    cells = run_all(typed_in())
    cells["student"]["source"] = "open('ran', 'w')"
    assert grade({"a": notebook(cells)})["a"]["Total"] == "10" and not Path("ran").exists()


def test_ids_are_exact_in_the_gradebook_and_nothing_runs_in_excel(grade, table):
    people = {"007": "=1+1", "202612345678": "学生\U00031350", "3-4": '@A, "B"', "../x": "<b>\a"}
    files = {f"={n}": answers_file(*person) for n, person in enumerate(people.items())}
    rows = grade(files, "--feedback", "pages")
    assert Path("grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [(row["File"], row["ID"], row["Name"]) for row in rows.values()] == [
        ("'=0", "'007", "'=1+1"),
        ("'=1", "'202612345678", "学生\U00031350"),
        ("'=2", "'3-4", '\'@A, "B"'),
        ("'=3", "../x", "<b> "),
    ]
    gradebook = table("grades-gradebook.csv")
    assert [row["ID"] for row in gradebook] == [*people] and gradebook[0]["Name"] == "'=1+1"
    sheet = openpyxl.load_workbook("grades-gradebook.xlsx").active
    assert [cell.value for cell in sheet["A"][1:]] == [*people] and sheet["C2"].value == 10
    assert (sheet["B2"].value, sheet["B2"].data_type) == ("=1+1", "s")
    assert "&lt;b&gt;" in Path("pages/feedback-___x.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("mine", ["grades.csv", "grades-gradebook.xlsx", "pages/feedback-s1.html"])
def test_nothing_is_overwritten_unasked(grade, mine):
    Path("pages").mkdir()
    Path(mine).write_bytes(b"mine")
    with pytest.raises(SystemExit, match="--overwrite"):
        grade({"a": answers_file()}, "--feedback", "pages")
    assert [p.read_bytes() for p in (*Path().glob("*.*"), *Path().glob("pages/*"))] == [b"mine"]


@pytest.mark.parametrize("step", ["write_bytes", "replace"])
@pytest.mark.parametrize("trouble", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_run_that_is_cut_short_changes_nothing(grade, monkeypatch, step, trouble):
    grade({"b": answers_file("b")}, "--feedback", "pages")
    Path("in/a").write_bytes(answers_file("a"))
    before, real = on_disk(), getattr(Path, step)
    for failing in range(4):
        calls = iter(range(100))

        def flaky(*arguments, calls=calls, failing=failing):
            if next(calls) == failing:
                raise trouble
            return real(*arguments)

        monkeypatch.setattr(Path, step, flaky)
        with pytest.raises((SystemExit, KeyboardInterrupt)):
            grade({}, "--feedback", "pages", "--overwrite")
        assert on_disk() == before


@pytest.mark.parametrize(("source", "code"), [("in/late", "maple"), ("in", "mapel")])
def test_overwrite_destroys_nothing(grade, source, code):
    grade({i: answers_file(i) for i in "ab"}, "--feedback", "pages")
    before = on_disk()
    late = {"late/b": answers_file("b", answers=["0.1"])}
    grade(late, "--feedback", "pages", "--overwrite", source=source, code=code)
    assert {*before.values()} <= {*on_disk().values()}
    assert Path("grades-old-1.csv").read_bytes() == before[Path("grades.csv")]
    assert Path("pages/feedback-a-old-1.html").read_bytes() == before[Path("pages/feedback-a.html")]


def test_a_later_run_skips_the_earlier_output_and_minds_no_other_class(grade):
    files = {i: answers_file(i) for i in "ab"} | {"c": answers_file("c", code="oak")}
    for _ in range(3):
        rows = grade(files, "--feedback", "pages", "--overwrite", source=".", code="oak")
    assert [*rows] == ["in/a", "in/b", "in/c"] and rows["in/c"]["Total"] == "10"
    assert os.listdir("pages") == ["feedback-c.html"]


def test_a_class_may_mix_languages(grade):
    answers = [answer.translate(FULL_WIDTH) for answer in right_answers("maple", "s2")]
    with language.speaking("zh"):
        chinese = answers_file("s2", "学生乙", answers, "ＭＡＰＬＥ")
    rows = grade({"en": answers_file(), "zh": chinese}, "--feedback", "pages")
    assert [(row["Total"], row["Notes"]) for row in rows.values()] == [("10", "")] * 2
    pages = [Path(f"pages/feedback-{s}.html").read_text(encoding="utf-8") for s in ("s1", "s2")]
    assert ["解答" in page for page in pages] == [False, True]

    words = ["-m", "metricslab", "grade", "in", "--class-code=maple", "--overwrite", "--lang=zh"]
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(FOLDER.parent)}
    assert "平均分" in subprocess.check_output([sys.executable, *words], env=narrow).decode()
    assert "by-hand" not in Path("grades.csv").read_text(encoding="utf-8")
