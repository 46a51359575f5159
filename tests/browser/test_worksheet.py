"""Three students fill in the worksheet in JupyterLab, and their saved files are graded."""

import csv
import shutil

from metricslab import cli
from metricslab.classroom import paper
from metricslab.classroom.codes import read_class_code
from tests.classroom.students import FULL_WIDTH, right_answers, typed_in, written


def fresh_copy(lab, name, folder=""):
    shutil.copy(lab.folder / folder / "worksheet.ipynb", lab.folder / name)
    return lab.open(name)


def fill_in(notebook, *student):
    for index, cell in enumerate(typed_in(*student)["cells"]):
        notebook.edit(index, cell["source"])
    notebook.run_all()
    assert not notebook.errors()


def test_three_students_hand_in_and_are_graded(lab, tmp_path):
    # A gets everything right, types the last answer by hand, and downloads the file.
    answers = right_answers("maple", "s1")
    with fresh_copy(lab, "a.ipynb") as notebook:
        fill_in(notebook, " Maple", "S1", "Student A", answers[:9])
        cell = notebook.cell(notebook.find("sheet.answer(10"))
        cell.locator(".cm-content").click()
        for key in ("End", "ArrowLeft", "ArrowLeft"):
            notebook.page.keyboard.press(key)
        notebook.page.keyboard.type(f"{float(answers[9]):.1%}")
        notebook.page.keyboard.press("Control+Enter")
        cell.get_by_text("Your recorded answer to question 10").wait_for()
        notebook.save()
        with notebook.page.expect_download() as download:
            notebook.command("docmanager:download")
        download.value.save_as(tmp_path / "a.ipynb")

    # B takes the arithmetic mean, comes back to a new kernel, and runs an answer cell first.
    answers = right_answers("maple", "s2")
    f1 = paper.questions(read_class_code("maple"), "s2")[5]
    answers[5] = written(next(iter(f1.mistakes.values())))
    with fresh_copy(lab, "b.ipynb") as notebook:
        fill_in(notebook, "maple", "s2", "=Student B", answers)
        notebook.save()
    with lab.open("b.ipynb") as notebook:
        notebook.run(notebook.find("sheet.answer(1,"))
        assert [error["ename"] for error in notebook.errors()] == ["NameError"]
        notebook.save()

    # C works in Chinese, deletes the summary, and changes an answer in a copied cell.
    answers = [answer.translate(FULL_WIDTH) for answer in right_answers("maple", "s3")]
    with fresh_copy(lab, "c.ipynb", "zh") as notebook:
        fill_in(notebook, "ＭＡＰＬＥ", "s3", "学生丙", ["0.001", *answers[1:8]], "zh")
        assert "题" in str(notebook.outputs(notebook.find("sheet.question(1)")))
        notebook.cell(notebook.find("sheet.summary"))
        notebook.command("notebook:delete-cell")
        first = notebook.find("sheet.answer(1,")
        notebook.cell(first)
        notebook.command("notebook:duplicate-below")
        notebook.edit(first, f'sheet.answer(1, "{answers[0]}");')
        notebook.run(first)
        notebook.save()

    for name in ("b.ipynb", "c.ipynb"):
        shutil.copy(lab.folder / name, tmp_path)
    out = tmp_path / "grades.csv"
    cli.main(["grade", str(tmp_path), "--class-code", "maple", "--out", str(out)])
    rows = list(csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["Name"], row["Total"], row["Notes"]) for row in rows] == [
        ("Student A", "10", ""),
        ("'=Student B", "9", ""),
        ("学生丙", "8", ""),
    ]
    assert "arithmetic mean" in rows[1]["Q6 mistake"]
