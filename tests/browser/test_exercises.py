"""A learner answers in the page, loses their kernel, and comes back."""

import json

import pytest
from playwright.sync_api import expect

import metricslab as ml
from metricslab.exercises.draws import variants
from tests.browser.lab import PANEL

expect.set_options(timeout=30_000)
NEW_KERNEL = f"async () => {{ await {PANEL}.sessionContext.changeKernel({{name: 'python3'}}) }}"
LESSON = "02_precision.ipynb"
BY_HAND, CHOICE, LAST = map(
    ml.exercise, ["precision-by-hand", "precision-slip", "precision-new-case"]
)


@pytest.fixture
def progress_file(lab):
    """Leave the lesson as it was found, for the other tests."""
    path, lesson = lab.folder / "metricslab-progress.json", (lab.folder / LESSON).read_bytes()
    path.unlink(missing_ok=True)
    yield path
    path.unlink(missing_ok=True)
    (lab.folder / LESSON).write_bytes(lesson)


def run(notebook, text):
    return notebook.run(notebook.find(text))


def shows(cell, text):
    expect(cell.locator(".jp-OutputArea").first).to_contain_text(text, use_inner_text=True)


def answer(cell, text):
    cell.locator("input[type=text]").fill(text)
    cell.locator("input[type=text]").press("Enter")


def press(cell, label):
    cell.get_by_role("button", name=label).click()


def notice(cell, part=".metricslab-row"):
    return cell.locator(part).evaluate("part => getComputedStyle(part, '::after').content")


def tally_is_stale(notebook):
    cell = notebook.cell(notebook.find("ml.progress"))
    expect(cell.locator(".metricslab-tally .jp-OutputArea")).to_have_css("opacity", "0.4")
    return "run this cell again" in notice(cell, ".metricslab-tally").lower()


def test_a_lesson_over_three_sittings(lab, progress_file):
    with lab.open(LESSON) as notebook:
        # An exercise works before the set-up cell has run.
        cell = run(notebook, BY_HAND.name)
        mistake, value = next(iter(BY_HAND.mistakes.items()))
        cell.locator("input").evaluate("box => box.scrollIntoView({block: 'end'})")
        answer(cell, f"{value:.3f}")
        shows(cell, mistake)
        expect(cell.locator(".metricslab-reply")).to_be_in_viewport(ratio=0.9)
        press(cell, "Hint")
        shows(cell, BY_HAND.tip)
        press(cell, "Solution")
        shows(cell, BY_HAND.working)
        press(cell, "Try another")
        expect(cell.locator("input")).to_have_value("")
        answer(cell, BY_HAND.answer_text)
        shows(cell, f"Your answer: {BY_HAND.answer_text}")
        assert "✓ Right" not in cell.inner_text()
        answer(cell, fresh := variants(BY_HAND)[1].answer_text)
        shows(cell, "✓ Right")

        # Options work by keys alone, and the tally follows without being run again.
        shows(run(notebook, "ml.progress"), "done: 1 of 3")
        cell = run(notebook, CHOICE.name)
        cell.get_by_role("radio").first.press("Space")
        for key in ["ArrowDown"] * CHOICE.letters.index(CHOICE.answer) + ["Enter"]:
            notebook.page.keyboard.press(key)
        shows(cell, "✓ Right")
        shows(notebook.cell(notebook.find("ml.progress")), "done: 2 of 3")
        cell = notebook.cell(notebook.find(BY_HAND.name))
        with notebook.page.expect_response(
            lambda reply: reply.request.method == "PUT" and "contents" in reply.url
        ):
            cell.locator("input").press("ControlOrMeta+s")

    with lab.open(LESSON) as notebook:
        shows(notebook.cell(notebook.find(BY_HAND.name)), f"✓ Right\nYour answer: {fresh}")
        cell = run(notebook, LAST.name)
        answer(cell, LAST.answer_text)
        shows(cell, "✓ Right")
        shows(run(notebook, "ml.progress"), "done: 3 of 3")

        # Controls with no kernel say so, and no verdict stands beside an answer that was not taken.
        notebook.restart()
        cell = notebook.cell(notebook.find(LAST.name))
        expect(cell.locator("input")).to_have_css("pointer-events", "none")
        assert "Python has restarted" in notice(cell) and tally_is_stale(notebook)
        shows(run(notebook, "ml.progress"), "done: 3 of 3")
        cell = run(notebook, LAST.name)
        expect(cell.locator("input")).to_have_css("pointer-events", "auto")
        expect(cell.locator("input")).to_have_value(LAST.answer_text)
        notebook.shut_down()
        answer(cell, "0.001")
        expect(cell.locator(".metricslab-reply")).to_be_hidden()
        assert "Python has not answered" in notice(cell)
        assert tally_is_stale(notebook)
        notebook.page.evaluate("jupyterapp.serviceManager.sessions.refreshRunning()")
        notebook.page.evaluate(NEW_KERNEL)
        notebook.wait_until_idle()
        shows(run(notebook, LAST.name), "✓ Right")
        assert tally_is_stale(notebook)
    assert json.loads(progress_file.read_bytes())["entries"][LAST.name]["state"] == "right"


def test_progress_is_downloaded_started_over_and_brought_back_in_chinese(lab, progress_file):
    with lab.open("zh/00_start_here.ipynb") as notebook:
        cell = run(notebook, "ml.exercise")
        cell.locator("input").fill(ml.exercise("first-try").answer_text)
        press(cell, "检查")
        shows(cell, "✓")
        cell = run(notebook, "ml.progress")
        shows(cell, "1 / 1")
        with notebook.page.expect_download() as download:
            press(cell, "下载我的进度")
        kept = download.value.path()
        assert kept.read_bytes() == progress_file.read_bytes()
        for n in (1, 2):  # the same file can be chosen twice
            cell.get_by_role("button", name="重新开始").dblclick()
            shows(cell, "确定要重新开始吗")
            assert progress_file.exists()
            press(cell, "是，全部重来")
            shows(cell, f"metricslab-progress-old-{n}.json")
            shows(cell, "0 / 1")
            old = progress_file.with_stem(f"metricslab-progress-old-{n}")
            assert old.read_bytes() == kept.read_bytes()
            with notebook.page.expect_file_chooser() as chooser:
                press(cell, "导入进度")
            chooser.value.set_files(kept)
            shows(cell, "1 / 1")
        cell.get_by_role("link", name="接着学").click()
        notebook.page.wait_for_url("**/zh/01_accuracy.ipynb")
    for session in lab.api("sessions"):
        lab.api(f"sessions/{session['id']}", "DELETE")


def test_slips_get_advice_in_a_lesson_and_nowhere_else(lab, progress_file):
    function = (
        "def precision(tp, fp, fn, tn):\n    return tp / {}\nml.exercise('precision-function')"
    )
    cells = [
        "import metricslab as ml\ninbox = ml.datasets.inbox()",
        "inbox.at(0.5)",
        "ml.datasets.inbox().best_threshold('recal')",
        function.format("(tp + fp"),
        function.format("（tp + fp）"),
        "inbx",
        "ml.progress('precision')",
        "ml.exercise('f1-function').check(lambda tp, fp, fn, tn: inbox)",
        "def mine(c):\n    return 1 / 0\ninbox.best_threshold(mine)",
        "inbox.roc_acu",
        f"ml.exercise('{BY_HAND.name}')",
        "def f():\n    x = 1\nreturn x",
    ]
    with lab.open(lab.write("slips.ipynb", *cells), height=1600) as notebook:
        shows(notebook.run(1), "Run All Above Selected Cell")
        shows(notebook.run(7), "Run All Above Selected Cell")
        notebook.run_all()
        shows(notebook.cell(6), f"has an error. It begins:\n{cells[2]}")
        (error,) = notebook.outputs(2)
        assert error["traceback"] == [error["evalue"]] and "recal" in error["evalue"]
        shows(notebook.cell(3), "cannot read line 2")
        shows(notebook.cell(4), "Type ( in its place")
        shows(notebook.cell(5), "Check the spelling")
        shows(notebook.cell(8), "cannot divide by zero")
        lines = "".join(notebook.outputs(8)[0]["traceback"])
        assert "line 2" in lines and "scores.py" not in lines
        shows(notebook.cell(9), "There is no .roc_acu here")
        shows(notebook.cell(11), "must be inside your function")
        for index in (2, 4, 5, 8, 9, 11):
            notebook.edit(index, "")
        notebook.edit(3, function.format("(tp + fp)") + ".check(precision)")
        notebook.run_all()
        shows(notebook.cell(3), "0/0")
        press(notebook.cell(3), "Solution")
        shows(notebook.cell(3), "return tp / (tp + fp)")
        expect(notebook.cell(6).locator(".metricslab-form")).not_to_contain_text("has an error")

        # After a reload the kernel lives, but could not put an answer in the saved notebook.
        answer(notebook.cell(10), "0.1")
        shows(notebook.cell(10), "Your answer: 0.1")
        notebook.save()
        notebook.page.reload()
        notebook.wait_until_idle()
        expect(notebook.cell(10).locator("input")).to_have_css("pointer-events", "none")
        assert "Run this cell" in notice(notebook.cell(10))
        cell = notebook.run(10)
        expect(cell.locator("input")).to_have_css("pointer-events", "auto")
        answer(cell, BY_HAND.answer_text)
        shows(cell, "✓ Right")
        expect(cell.locator(".metricslab-still")).to_contain_text("✓ Right")
        assert "✓ Right" in notebook.outputs(10)[0]["data"]["text/plain"]

    with lab.open(lab.write("mine.ipynb", "ml", cells[0], cells[2], "1")) as notebook:
        notebook.run(0)
        assert notebook.outputs(0)[-1]["ename"] == "NameError"
        notebook.edit(0, "0")
        notebook.run_all()
        assert len(notebook.outputs(2)[0]["traceback"]) > 2 and notebook.outputs(3) == []
