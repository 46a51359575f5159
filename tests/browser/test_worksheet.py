"""Careless students fill in the worksheet in JupyterLab, and what they hand in is graded."""

import csv
import json
import shutil

from playwright.sync_api import expect

from metricslab.tools import cli
from tests.classroom.students import FULL_WIDTH, right_answers

KEPT = "metricslab-homework.json"


def opened(notebook):
    cell = notebook.run(notebook.find("ml.worksheet"))
    cell.locator(".metricslab-form:not(.jupyter-widgets-disconnected) input").first.wait_for()
    return cell.locator(".metricslab-form")


def enter(form, label, text):
    box = form.get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")


def sign_in(form, student_id):
    for label, text in [("Class code", " Maple"), ("ID", student_id), ("Name", "Student A")]:
        enter(form, label, text)


def sees(form, text):
    expect(form.get_by_text(text).first).to_be_visible(timeout=30_000)


def download(control, path):
    with control.page.expect_download() as started:
        control.click()
    started.value.save_as(path)
    return {r["question"]: r["answer"] for r in json.loads(path.read_bytes())["records"][1:]}


def test_nothing_is_lost_or_attached_to_other_numbers(lab, tmp_path):
    answers = right_answers("maple", "s1")
    expected = {str(n): answer for n, answer in enumerate(answers, 1)}
    with lab.open("worksheet.ipynb") as notebook:
        form = opened(notebook)
        sign_in(form, "s11")
        enter(form, "Answer 1", "0,81")
        sees(form, "Recorded: 0,81 → 0.81")
        enter(form, "Answer 1", "85")
        sees(form, "write 0.125")
        sees(form, "will not have what you typed last for question 1")

        # A corrected ID, and then next week's class code, each have a sheet of their own.
        enter(form, "ID", "s1")
        sees(form, "with ID s11 has other questions")
        sees(form, "Answers recorded: 0 of 10")
        for n, answer in enumerate(answers[:9], 1):
            if answer.isalpha():
                form.get_by_role("radio").nth("abcd".index(answer)).click()
            else:
                enter(form, f"Answer {n}", answer)
        enter(form, "Class code", "oak@1-2")
        sees(form, "Class code maple with ID s1 has other questions. Your answers to them (9)")
        expect(form.get_by_label("Answer 1", exact=True)).to_have_value("")
        enter(form, "Class code", "maple@")
        sees(form, "is not a class code")
        expect(form.get_by_text("Question 1")).to_have_count(0)
        enter(form, "Class code", "maple")
        sees(form, "Answers recorded: 9 of 10")

        notebook.restart()
        expect(form.get_by_label("Answer 10")).to_have_css("pointer-events", "none")
        form = opened(notebook)
        expect(form.get_by_label("ID", exact=True)).to_have_value("")
        sign_in(form, "s1")
        sees(form, "Answers recorded: 9 of 10")
        notebook.save()
        assert "Student A" not in (lab.folder / "worksheet.ipynb").read_text("utf-8")
        shutil.copy(lab.folder / "worksheet.ipynb", tmp_path)

        # The last answer is typed, but neither entered nor saved.
        form.get_by_label("Answer 10").fill(answers[9])
        button = form.get_by_role("button", name="Download my answers")
        assert download(button, tmp_path / "a.json") == expected
        notebook.shut_down()
        assert download(form.get_by_role("link"), tmp_path / "a.json") == expected

    # A friend takes the file to a new Binder session, in Chinese, and changes name and answer.
    (lab.folder / KEPT).unlink()
    with lab.open("zh/worksheet.ipynb") as notebook:
        form = opened(notebook)
        with notebook.page.expect_file_chooser() as chooser:
            form.get_by_role("button", name="从文件继续").click()
        chooser.value.set_files(tmp_path / "a.json")
        sees(form, "已记录 10 题")
        enter(form, "姓名", "学生乙")
        sees(form, "请重新输入你自己的学号")
        enter(form, "学号", "s1")
        sees(form, "学生乙，学号 s1")
        form.get_by_label("第 1 题答案").fill("0.001".translate(FULL_WIDTH))
        button = form.get_by_role("button", name="下载并清除")
        assert download(button, tmp_path / "b.json") == expected | {"1": "0.001"}
        expect(form.get_by_text("已从表单中清除")).to_be_in_viewport()
        assert json.loads((lab.folder / KEPT).read_bytes())["entries"] == {}

    out = tmp_path / "grades.csv"
    cli.main(["grade", str(tmp_path), "--class-code", "maple", "--out", str(out)])
    a, b, mistaken = csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines())
    assert [(row["Name"], row["Total"]) for row in (a, b)] == [("Student A", "10"), ("学生乙", "")]
    assert "Held, with 9 of 10" in b["Notes"] and "This is the notebook" in mistaken["Notes"]
