"""Class lists, and the papers that are printed from them."""

import csv
import html
import re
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
        ("", "Nothing was handed in with this ID."),
    ]
    gradebook = table("grades-gradebook.csv")
    assert [(row[column], row["metricslab maple"]) for row in gradebook] == [
        ("0012", "10"),
        ("202612345678", ""),
    ]
    assert not any("Quiz" in heading for heading in gradebook[0])
    assert roster.read(Path(name), None, None, ()).id_column == column


def test_brightspace_gets_its_signs_back(grade, table):
    head = "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
    Path("list.csv").write_text(head + "#07,#al,Lee,Ann,#\n")
    grade({"a": answers_file("07", "Ann Lee")}, "--roster", "list.csv")
    [row] = table("grades-gradebook.csv")
    assert [*row.values()] == ["#07", "#al", "Lee", "Ann", "#", "10", ""]


def test_the_column_of_ids_is_the_one_that_the_students_typed(grade, table, capsys):
    Path("canvas.csv").write_text(CANVAS)
    grade({"a": answers_file("na", "Bo Na")}, "--roster", "canvas.csv")
    assert "“SIS Login ID”" in capsys.readouterr().out
    marks = [[*row.values()][:6] for row in table("grades-gradebook.csv")]
    assert marks[1] == ["Na, Bo", "4102", "202612345678", "NA", "Stats 1", "10"]


def test_a_doubtful_id_is_pointed_out_and_gives_nobody_a_mark(grade, table):
    listed = "s101,Ann Lee\ns102,Bo Na\ns103,Cy Ode\ns204,Di Poe\ns105,Robert Quy\n,Ed Roe\n"
    Path("list.csv").write_text("Student ID,Name\n" + listed)
    typed = {"s1O1": "Ann Lee", "s102": "Cy Ode", "s2044": "D", "S105": "Bob Quy"}
    rows = grade({i: answers_file(i, name) for i, name in typed.items()}, "--roster", "list.csv")
    assert [rows[i]["Total"] for i in typed] == ["10"] * 4
    assert "The nearest is s101, Ann Lee" in rows["s1O1"]["Notes"]
    assert "The nearest is s204, Di Poe" in rows["s2044"]["Notes"]
    assert "another ID: s103" in rows["s102"]["Notes"] and "s102 may be" in rows["Cy Ode"]["Notes"]
    assert "Robert Quy" in rows["S105"]["Notes"] and rows["Ed Roe"]["Total"] == ""
    gradebook = table("grades-gradebook.csv")
    ids = ["s101", "s102", "s103", "s204", "s105", "", "s1O1", "s2044"]
    assert [row["Student ID"] for row in gradebook] == ids and all(r["Notes"] for r in gradebook)
    assert [row["metricslab maple"] for row in gradebook] == ["", "", "", "", "10", "", "", ""]


@pytest.mark.parametrize(
    ("name", "mark"),
    [("Ann", ""), ("Ann M. Lee", ""), ("王明小", ""), ("小明 王", "10"), ("Ming", "10")],
)
def test_a_classmates_id_typed_by_mistake_gives_the_classmate_no_mark(grade, table, name, mark):
    Path("list.csv").write_text('SID,Name\ns1,Ann Lee\n="s2",王小明\ns3,王明小\n', "utf-8")
    grade({"a": answers_file("s2", name)}, "--roster", "list.csv")
    row = table("grades-gradebook.csv")[1]
    assert (row["SID"], row["metricslab maple"]) == ("s2", mark)
    assert (f"“{name}”" in row["Notes"]) == (name != "小明 王")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Matrikel,Name\n007,A\n", "--id-column with one of: 'Matrikel'"),
        ("ID,Name\n1,A\n2.02612E+11,B\n", "Row 3 .* rounded"),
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
    assert "&lt;b&gt;A" in papers[0] and "✓ 0." not in pages[0]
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
