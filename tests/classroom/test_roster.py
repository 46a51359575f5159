"""Class lists, and the papers that are printed from them."""

import csv
import html
import os
import re
import shlex
from pathlib import Path

import openpyxl
import pytest

from metricslab import language
from metricslab.display import feedback
from metricslab.tools import cli
from metricslab.tools.classroom import paper, roster
from metricslab.tools.classroom.codes import read_class_code
from tests.classroom.students import answers_file

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lee, Ann",4101,0012,alee,Stats 1,9.00,90.00
"Na, Bo",4102,202612345678,NA,Stats 1,,
"""
MOODLE = """\
"First name","Last name","ID number",Institution,Department,"Email address","Course total (Real)"
Ann,Lee,0012,,,alee@example.org,-
Bo,Na,202612345678,,,na@example.org,-
"""
BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Quiz [Total Pts: 10] |77"
"Lee"\t"Ann"\t"alee"\t"0012"\t"2027-01-02 10:00:00"\t"9.00"
"Na"\t"Bo"\t"na"\t"202612345678"\t""\t""
"""
ESSAY = "Essay Points Grade <Numeric MaxPoints:10>"
CHINESE = """\
2026-2027学年第一学期学生名单,,,,
课程：机器学习,,任课教师：,,
序号,学 号,姓 名,性别,班级
1,'0012,Ann Lee,女,一班
序号,学 号,姓 名,性别,班级
2,202612345678,Bo Na,男,一班
合计：2人,,,,
"""


@pytest.mark.parametrize(
    ("name", "text", "encoding", "column"),
    [
        ("canvas.csv", CANVAS, "utf-8", "SIS User ID"),
        ("moodle.csv", MOODLE, "utf-8-sig", "ID number"),
        ("blackboard.xls", BLACKBOARD, "utf-16", "Student ID"),
        ("名单.csv", CHINESE, "gbk", "学 号"),
        ("名单.xlsx", CHINESE, None, "学 号"),
    ],
)
def test_a_gradebooks_export(grade, table, name, text, encoding, column):
    if encoding:
        Path(name).write_text(text, encoding)
    else:
        book = openpyxl.Workbook()
        for row in csv.reader(text.splitlines()):
            book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
        book.save(name)
    rows = grade({"a": answers_file("0012", "Ann Lee")}, "--roster", name, source=".")
    assert [(row["Total"], row["Notes"]) for row in rows.values()] == [
        ("10", ""),
        ("", "No hand-in counts for this student."),
    ]
    gradebook = table("grades-gradebook.csv")
    assert [(row[column], [*row.values()][-1]) for row in gradebook] == [("0012", "10")]
    assert not any("Quiz" in heading or "Notes" in heading for heading in gradebook[0])
    assert [s.id for s in roster.read(Path(name)).students] == ["0012", "202612345678"]


@pytest.mark.parametrize(
    ("options", "heading"),
    [
        ([], "metricslab maple Points Grade"),
        (["--mark-column", "essay"], ESSAY),
        (["--mark-column", ESSAY], ESSAY),
        (["--mark-column", "New Points Grade"], "New Points Grade"),
    ],
)
def test_brightspace_gets_its_signs_and_its_order_back(grade, table, options, heading):
    head = f"OrgDefinedId,Last Name,First Name,{ESSAY},Essay 2 Points Grade,End-of-Line Indicator"
    Path("list.csv").write_text(head + "\n#07,Lee,Ann,3,4,#\n")
    grade({"a": answers_file("07", "Ann Lee")}, "--roster", "list.csv", *options)
    [row] = table("grades-gradebook.csv")
    assert [*row.values()] == ["#07", "Lee", "Ann", "10", "#"] and [*row][3] == heading
    with pytest.raises(SystemExit, match="one column of marks"):
        grade({}, "--roster", "list.csv", "--mark-column", "Last Name", "--overwrite")


def test_a_heading_that_is_given_whole_is_not_in_doubt():
    listed = roster.Roster(["ID", "Essay (901)", "Essay"], ["ID"], [], [])
    assert listed.mark_column("Essay") == "Essay"
    with pytest.raises(ValueError, match="one column of marks"):
        listed.mark_column("essay")


@pytest.mark.parametrize("ending", ["", " (901)", " (Real)", " [Total Pts: 10 Score] |77"])
def test_the_marks_go_in_no_other_assignments_column(ending):
    listed = roster.Roster(["ID", f"Quiz (week 1){ending}"], ["ID"], [], [])
    assert listed.mark_column("Quiz") == "Quiz"
    assert listed.mark_column("Quiz (week 1)") == listed.headings[1]


def test_the_column_of_ids_is_the_one_that_the_students_typed(grade, table, capsys):
    Path("canvas.csv").write_text(CANVAS)
    grade({"a": answers_file("na", "Bo Na")}, "--roster", "canvas.csv")
    assert "“SIS Login ID”" in capsys.readouterr().out
    [row] = table("grades-gradebook.csv")
    assert [*row.values()] == ["Na, Bo", "4102", "202612345678", "NA", "Stats 1", "10"]


@pytest.fixture
def marks(grade, table):
    """Grade against a class list, and give what would be imported."""
    listed = 's1,Alexander Smith\ns2,Alex Jones\ns3,Cy Ode\n="s4",王小明\n5.0,王丽\n,Ed Roe\n'
    Path("list.csv").write_text("SID,Name\n" + listed, "utf-8")

    def marks(files, *options):
        grade(files, "--roster", "list.csv", "--overwrite", "--feedback", "pages", *options)
        return {row["SID"]: row["metricslab maple"] for row in table("grades-gradebook.csv")}

    return marks


@pytest.mark.parametrize(
    ("typed", "name"), [("s1", "Alex"), ("s1", "Sasha"), ("s4", "小明 王"), ("5", "王丽")]
)
def test_an_id_with_one_name_counts(marks, typed, name):
    assert marks({"a": answers_file(typed, name)}) == {typed: "10"}


@pytest.mark.parametrize("name", ["Alex Jones", "Alex", "王丽"])
def test_a_classmate_who_types_my_id_leaves_me_untouched(marks, capsys, name):
    files = {"cy": answers_file("s3", "Cy"), "other": answers_file("s3", name, ["0.001"])}
    assert marks(files) == {"s3": "10"}
    out = capsys.readouterr().out
    assert "Mean mark: 10.0" in out and "need help" not in out and "Held, with 0 of 10" in out
    assert "Cy, ID s3" in Path("pages/feedback-s3.html").read_text("utf-8")


def test_the_option_that_the_summary_gives_settles_a_held_file(marks, capsys):
    files = {
        "cy": answers_file("s3", "Cy"),
        "A J/$(x) `y`=!.json": answers_file("s1", "Alex Jones"),
    }
    assert marks(files) == {"s3": "10"}
    option = re.search("add: (.*)", capsys.readouterr().out)[1]
    assert option == '--assign "A J/?(x) ?y?=?.json=s2"'
    assert marks({}, *shlex.split(option)) == {"s2": "10", "s3": "10"}
    page = Path("pages/feedback-s2.html").read_text("utf-8")
    assert "Your mark: 10 of 10" in page and "✗ Question" not in page
    for choice, cause in [("none=s2", "0 marked"), ("cy=ID", "student's ID"), ("cy=s9", "not on")]:
        with pytest.raises(SystemExit, match=cause):
            marks({}, "--assign", choice)


def test_a_mended_id_counts_once(marks, capsys):
    files = {"typo": answers_file("sl", "Alex", ["0.001"]), "mended": answers_file("s1", "Alex")}
    assert marks(files) == marks({}, "--assign", "typo=s1") == {"s1": "10"}
    assert capsys.readouterr().out.count("Mean mark: 10.0") == 2


def test_crediting_my_own_file_does_not_let_a_classmates_in(marks):
    files = {"cy": answers_file("s3", "Cyrus"), "other": answers_file("s3", "Sasha", ["0.001"])}
    assert marks(files) == {}
    assert marks({}, "--assign", "cy=s3") == {"s3": "10"}
    assert marks({}, "--assign", "other=s1") == {"s1": "0", "s3": "10"}


def test_the_option_that_would_replace_a_mark_says_so(marks, capsys):
    marks({"own": answers_file("s2", "Alex Jones"), "cy": answers_file("s3", "Alex Jones")})
    assert "Alex Jones s2 already has 10. If you credit" in capsys.readouterr().out


def test_last_weeks_file_does_not_hide_that_a_student_is_missing(marks, capsys):
    marks({"a": answers_file("s1", "Alex"), "b": answers_file("s3", "Cy", code="oak")})
    assert "Cy Ode s3: No hand-in counts" in capsys.readouterr().out


def test_a_page_that_went_to_the_wrong_student_is_set_aside(marks):
    marks({"a": answers_file("s3", "Alex")})
    assert marks({}, "--assign", "a=s2") == {"s2": "10"}
    assert marks({}, "--assign", "a=s1") == {"s1": "10"}
    pages = ["feedback-s1.html", "feedback-s2-old-1.html", "feedback-s3-old-1.html"]
    assert sorted(os.listdir("pages")) == pages


def test_columns_of_names_can_be_named(tmp_path, capsys):
    (tmp_path / "list.csv").write_text("Nombre,Apellido(s),Número\nAnn,Lee,1\n", "utf-8")
    words = ["paper", "--class-code=maple", f"--out={tmp_path}", f"--roster={tmp_path}/list.csv"]
    cli.main([*words, "--id-column=Número"])
    assert "pass --name-column" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="--name-column with one of"):
        cli.main([*words, "--id-column=Número", "--overwrite", "--name-column=Nmobre"])
    names = ["--name-column=Nombre", "--name-column=Apellido(s)"]
    cli.main([*words, "--id-column=Número", "--overwrite", *names])
    assert "Ann Lee, ID 1" in (tmp_path / "papers.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Matrikel,Name\n007,A\n", "--id-column with one of: 'Matrikel'"),
        ("ID,Name\n1,A\n2.02612E+11,B\n", "Row 3 .* rounded"),
        ("Name,Email\nA,007@example.org\n", "One is 007, .* such as 007@example.org.* --id-column"),
        ("ID,Name\n1,A\n1,B\n", "Row 3 .* another student"),
        ("ID,Name,ID,Name\n1,A,2,B\n", "Head one column"),
    ],
)
def test_a_list_that_is_in_doubt_is_refused(grade, text, cause):
    Path("list.csv").write_text(text)
    with pytest.raises(SystemExit, match=cause):
        grade({"a": answers_file("007", "A")}, "--roster", "list.csv")
    if "Matrikel" in text:
        assert grade({}, "--roster", "list.csv", "--id-column", "matrikel")["a"]["Notes"] == ""


@pytest.mark.parametrize("written", ["1001.0", "1001.00", "1001,0"])
def test_an_id_that_was_saved_as_a_decimal(grade, written):
    Path("list.csv").write_text(f"ID;Name\n{written};Student A\n")
    assert grade({"a": answers_file("1001")}, "--roster", "list.csv")["a"]["Total"] == "10"


def test_the_marks_never_replace_the_list(grade):
    Path("grades.csv").write_text(CANVAS)
    with pytest.raises(SystemExit, match="replace the class list"):
        grade({"a": answers_file()}, "--roster", "grades.csv", "--overwrite")


@pytest.mark.parametrize("spoken", language.languages())
def test_a_paper_has_the_worksheets_numbers_and_its_key_the_answers(tmp_path, spoken):
    (tmp_path / "list.csv").write_text("ID,Name\n007,<b>A\ns2,B\n")
    words = ["paper", "--class-code", "maple@2-7", "--out", str(tmp_path), "--lang", spoken]
    cli.main([*words, "--roster", str(tmp_path / "list.csv")])
    pages = [(tmp_path / f"{name}.html").read_text("utf-8") for name in ("papers", "key")]
    papers, keys = (page.split("<table class=")[1:] for page in pages)
    assert "&lt;b&gt;A" in papers[0] and "✓ 0." not in pages[0] and "0.001" in keys[0]
    with language.speaking(spoken):
        for student, sheet, key in zip(("007", "s2"), papers, keys, strict=True):
            questions = paper.questions(read_class_code("maple@2-7"), student)
            assert all(feedback.html(q.in_full()) in sheet for q in questions)
            assert re.findall("✓ ([^<]+)", key) == [q.answer_text for q in questions]
            for q, part in zip(questions, key.split("✓ ")[1:], strict=True):
                wrong = re.findall("✗ ([^<]+)", part)
                assert wrong and all(q.mark(x).mistake in html.unescape(part) for x in wrong)
                assert all(q.mark(x).mistake for x in wrong)
    with pytest.raises(SystemExit, match="--overwrite"):
        cli.main([*words, "--copies", "3"])
    with pytest.raises(SystemExit, match="2,000"):
        cli.main([*words, "--copies", "1000000000"])
    cli.main([*words, "--copies", "3", "--overwrite"])
    assert re.findall(r"P\d", (tmp_path / "key.html").read_text("utf-8")) == ["P1", "P2", "P3"]
