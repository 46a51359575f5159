import json
import re
from pathlib import Path

import pytest

import metricslab as ml
from metricslab.exercises import Compute, saved
from metricslab.exercises.draws import variants
from metricslab.exercises.form import AnswerForm, show
from metricslab.exercises.tally_form import TallyForm
from metricslab.questions import EXERCISES, LESSONS

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
F1 = [exercise.name for exercise in LESSONS["f1"].exercises]


@pytest.fixture(autouse=True)
def fresh(lessons_folder, monkeypatch):
    monkeypatch.setattr(saved.store, "_unsaved", {})


def solve(*names):
    for name in names:
        assert ml.exercise(name).check(ml.exercise(name).answer_text).state == "right"


def test_the_tally_keeps_what_is_done_and_a_blank_erases_nothing():
    solve("f1-by-hand")
    ml.exercise("f1-by-hand").check("0.1")
    ml.exercise("f1-slip").check("0.7728")
    before = saved.store.path.read_bytes()
    for name in F1:
        ml.exercise(name).check("")
    assert saved.store.path.read_bytes() == before
    title, *lines = repr(ml.progress("f1")).splitlines()
    assert title == "Core exercises done: 1 of 3"
    marks = {"f1-by-hand": "✓", "f1-slip": "✗"}
    for name, line in zip(F1, lines, strict=True):
        assert line.startswith(f"{marks.get(name, '○')} {ml.exercise(name).title}")


def test_the_series_says_where_to_go_on_and_its_links_are_lessons():
    assert repr(ml.progress()).endswith("Go on with 1. Accuracy")
    solve("f1-by-hand")
    assert repr(ml.progress()).endswith("Go on with 4. F1")
    solve(*(e.name for e in LESSONS["f1"].exercises if e.core))
    assert "4. F1: 3 of 3 ✓" in repr(ml.progress())
    assert repr(ml.progress()).endswith("Go on with 5. ROC")
    links = set(re.findall('href="(.*?)"', ml.progress()._repr_html_()))
    assert links == {path.name for path in NOTEBOOKS.glob("0*.ipynb")} | {"review.ipynb"}


def test_bringing_back_keeps_the_later_answer_and_all_that_is_done():
    solve("f1-by-hand", "first-try")
    downloaded = saved.store.path.read_bytes()
    assert saved.store.start_over().read_bytes() == downloaded
    assert saved.store.read() == {}
    ml.exercise("f1-by-hand").check("0.1")
    assert saved.bring_back(downloaded) == 2
    entries = saved.store.read()
    assert entries["f1-by-hand"]["answer"] == "0.1"
    assert [entry["done"] for entry in entries.values()] == ["yes", "yes"]
    with pytest.raises(ValueError, match="not a progress file"):
        saved.bring_back((NOTEBOOKS / "worksheet.ipynb").read_bytes())
    assert saved.store.read() == entries


@pytest.mark.parametrize("name", ["f1-by-hand", "f1-tn-slip", "recall-threshold", "draw-roc"])
def test_each_kind_resumes_with_the_numbers_that_were_answered(name):
    question = ml.exercise(name)
    page, numbers = AnswerForm(question), len(variants(question, 2)) - 1
    page.ask(numbers)
    page.box.value = str(page.question.answer)
    page.check()
    tomorrow = AnswerForm(question)
    assert (tomorrow.numbers, tomorrow.box.value) == (numbers, page.box.value)
    assert "✓ Right" in tomorrow.verdict.value


def test_a_blank_function_shows_the_saved_one(capsys):
    def f1(tp, fp, fn, tn):
        return tp / 7

    ml.exercise("f1-function").check(f1)
    show(ml.exercise("f1-function").check(lambda: ...))
    assert re.search("Not right.*Your saved answer.*return tp / 7", capsys.readouterr().out)


def test_a_teachers_own_exercises_are_kept_apart_and_typed_text_stays_text():
    one, other = Compute(text="How many?", answer=1), Compute(text="How many?", answer=2)
    one.check("<b>$1$")
    assert "&lt;b&gt;<span>$</span>1" in AnswerForm(one).verdict.value
    assert AnswerForm(other).box.value == ""
    assert "done: 0 of" in repr(ml.progress())


def test_a_file_from_0_2_opens_whole():
    content = Path(__file__).with_name("progress_1.json").read_bytes()
    saved.store.path.write_bytes(content)
    unfinished = [n for n in LESSONS if ml.progress(n).card().tone != "good"]
    assert unfinished == ["review"]
    own = {
        "8a55189633b5": Compute(text="5 of 20 alarms were real. Precision?", answer=0.25),
        "ours": Compute(text="How many?", answer=3, name="ours"),
    }
    changed = set()
    for key, entry in json.loads(content)["entries"].items():
        if not key.startswith("lab-"):
            form = AnswerForm(ml.exercise(key) if key in EXERCISES else own[key])
            if form.box.value:
                assert form.box.value == entry["answer"]
                assert ("✓ Right" in form.verdict.value) == (entry["state"] == "right")
            else:
                assert f"You answered: {entry['answer']}" in form.help.value
                changed.add(key)
    assert changed == {"class-recall-by-hand"}  # whose answer was the same as its neighbour's
    assert saved.store.path.read_bytes() == content


def test_try_another_goes_on_from_the_furthest_numbers_and_says_when_they_run_out():
    form = AnswerForm(ml.exercise("draw-roc"))
    answers = [form.question.answer]
    while not form.help.value:
        form.ask(0)
        form.another()
        answers.append(form.question.answer)
    assert answers[:-1] == [q.answer for q in variants(form.original)]
    assert "seen every version" in form.help.value
    form.another()
    assert form.question is form.original


def test_start_over_asks_first_and_a_double_click_does_it_once():
    solve("first-try")
    form = TallyForm(ml.progress())
    form.ask_to_start_over()
    form.ask_to_start_over()
    assert saved.store.read() and "Do you want to start over?" in form.reply.value
    form.start_over()
    form.start_over()
    assert not saved.store.read() and "metricslab-progress-old-1.json" in form.reply.value


def test_a_code_exercise_that_is_only_shown_says_how_to_check_it(capsys):
    show(ml.exercise("recall-function"))
    assert "`.check(f)`" in capsys.readouterr().out
