import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from sklearn import metrics

import metricslab as ml
from metricslab.exercises import Choose, Compute, FindThreshold, WriteFunction
from metricslab.exercises.draws import Dice
from metricslab.language import speaking
from metricslab.questions import EXERCISES, LESSONS, roc, your_model
from metricslab.questions.draws import frauds

QUESTIONS = [ml.exercise(name) for name in EXERCISES]

# Worked out from the text of each question, without the package.
ANSWERS = {
    "first-try": 4,
    "accuracy-by-hand": 40 / 50,
    "baseline-by-hand": 370 / 400,
    "precision-by-hand": 21 / 28,
    "precision-new-case": 18 / 120,
    "recall-by-hand": 34 / 40,
    "specificity-by-hand": 56 / 80,
    "matrix-other-way": 36 / 48,
    "read-classification-report": 18,
    "f1-by-hand": 36 / 60,
    "f1-slip": 50 / 65,
    "f1-new-case": 120 / 260,
    "fpr-by-hand": 18 / 120,
    "auc-by-hand": metrics.roc_auc_score([1, 1, 1, 0, 0, 0, 0], [9, 6, 4, 7, 4, 3, 1]),
    "ap-by-hand": metrics.average_precision_score([1, 0, 0, 1, 1, 0, 0], range(7, 0, -1)),
    "pr-baseline": 150 / 750,
    "pr-new-case": 40 / 240,
    "cost-by-hand": 390,
    "cost-threshold": 4 / 10,
    "class-recall-by-hand": 18 / 25,
    "macro-by-hand": (0.9 + 0.7 + 0.2) / 3,
    "micro-by-hand": 60 / 80,
    "auc-below-half": 0.87,
    "remember-02": 230 / 250,
    "remember-03": 16 / 20,
    "remember-04": 60 / 80,
    "remember-05": 45 / 50,
    "remember-06": 8 / 80,
    "remember-07": 41 / 50,
    "remember-08": 3 / 12,
    "remember-09": (0.9 + 0.8 + 0.4) / 3,
    "review-1": 42 / 60,
    "review-3": 12,
    "review-4": 24 / 60,
    "review-6": 4.5 / 6,
    "review-7": 50 / 100,
    "review-8": 36 / 100,
    "review-9": 15,
    "precision-threshold": 0.8,
    "recall-threshold": 0.15,
    "roc-threshold": 0.4,
    "pr-threshold": 0.15,
}


def each(*kinds):
    chosen = [q for q in QUESTIONS if isinstance(q, kinds)]
    return pytest.mark.parametrize("q", chosen, ids=lambda q: q.name)


@each(Compute, FindThreshold)
def test_the_answer_is_right_and_is_in_the_solution(q):
    answer = ANSWERS[q.name]
    assert q.answer == pytest.approx(answer)
    assert q.mark(f"{answer:.4f}").state == "right"
    assert f"{round(answer, 3):g}" in repr(q.solution())


# What the lessons work out for the same metric, just before each exercise.
WORKED = {
    "accuracy-by-hand": 15 / 20,
    "baseline-by-hand": 0.977,
    "precision-by-hand": 5 / 7,
    "precision-new-case": 9 / 98,
    "recall-by-hand": 5 / 8,
    "f1-by-hand": 2 / 9,
    "fpr-by-hand": 2 / 12,
    "auc-by-hand": ml.datasets.inbox().roc_auc,
    "ap-by-hand": ml.datasets.inbox().average_precision,
    "cost-threshold": 0.205,
    "class-recall-by-hand": 16 / 28,
    "macro-by-hand": 0.776,
    "micro-by-hand": 0.960,
}


@pytest.mark.parametrize("name", WORKED)
def test_copying_the_worked_example_does_not_pass(name):
    assert abs(ml.exercise(name).answer - WORKED[name]) > 0.01


@each(FindThreshold)
def test_feedback_names_the_threshold(q):
    assert q.mark("0.16").blocks[0].startswith("At threshold 0.16, ")
    assert "floor" not in repr(q.solution())


@each(Compute)
def test_each_mistake_gets_its_own_message(q):
    for message, value in q.mistakes.items():
        result = q.mark(f"{value:.4f}")
        assert (result.state, result.mistake) == ("wrong", message)
    if q.name != "f1-slip":  # whose point is a slip in the third decimal
        assert all(abs(a - b) >= 0.02 for a, b in combinations([q.answer, *q.mistakes.values()], 2))


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_two_numbers_in_a_lesson_are_the_same(lesson):
    questions = [exercise.question() for exercise in LESSONS[lesson].exercises]
    answers = [q.answer for q in questions if isinstance(q, Compute)]
    assert all(abs(a - b) > 0.01 for a, b in combinations(answers, 2))


def test_the_core_leans_on_no_word_that_it_does_not_teach():
    untaught = (
        "error rate|overfit|leakage|validation|negative predictive|negative rate|balanced acc"
    )
    for lesson in list(LESSONS.values())[: list(LESSONS).index("choosing")]:
        for q in (exercise.question() for exercise in (*lesson.exercises, *lesson.practice)):
            words = [repr(q), q.tip, repr(q.solution()), *getattr(q, "mistakes", [])]
            assert not re.search(f"{untaught}|operating point|calibrat|MCC", " ".join(words))


@each(Choose)
def test_each_option_has_its_own_reason(q):
    results = {letter: q.mark(letter) for letter in q.letters}
    assert [letter for letter in results if results[letter].state == "right"] == [q.answer]
    for result, reason in zip(results.values(), q.options.values(), strict=True):
        assert reason in repr(result) and reason in repr(q.solution())
    assert len(q.options) == 4
    assert not any("are swapped" in reason for reason in q.options.values())


def test_neither_place_nor_length_gives_the_right_option_away():
    questions = [q for q in QUESTIONS if isinstance(q, Choose)]
    assert max(Counter(q.answer for q in questions).values()) <= len(questions) * 0.36
    for pick in (min, max):
        guesses = [q.letters[list(q.options).index(pick(q.options, key=len))] for q in questions]
        hits = sum(guess == q.answer for guess, q in zip(guesses, questions, strict=True))
        assert hits <= len(questions) * 0.36


@each(FindThreshold)
def test_only_the_best_multiple_of_the_step_passes(q):
    assert [n / 20 for n in range(21) if q.mark(n / 20).state == "right"] == [ANSWERS[q.name]]
    assert q.mark(q.scores.best_threshold(q.goal, q.where)).state == "right"


@each(WriteFunction)
def test_the_worked_function_passes(q):
    namespace = {"ml": ml}
    exec(ml.exercise("lab-cost").code, namespace)  # the lab's second function calls its first
    exec(q.code, namespace)
    assert q.mark(namespace[re.search(r"def (\w+)", q.code)[1]]).state == "right"


@pytest.mark.parametrize("name", ["accuracy", "precision", "recall", "f1"])
def test_a_function_that_makes_a_mistake_of_the_sum_by_hand_gets_its_message(name):
    q = ml.exercise(f"{name}-function")
    shared = q.mistakes.keys() & ml.exercise(f"{name}-by-hand").mistakes.keys()
    assert len(shared) >= 4
    for message in shared:
        f = q.mistakes[message]
        assert q.mark(lambda tp, fp, fn, tn, f=f: f(tp=tp, fp=fp, fn=fn, tn=tn)).mistake == message


@each(Compute, Choose, FindThreshold, WriteFunction)
def test_hint_and_solution_are_hidden_until_asked_for(q):
    blank = q.mark("")
    untouched = repr(q) + q._repr_html_() + repr(blank) + blank._repr_html_()
    assert blank.state == "not attempted"
    assert q.tip in repr(q.hint()) and q.tip not in untouched
    assert not any(block in untouched for block in q.explained() if block)


@pytest.mark.parametrize("spoken", ["en", "zh"])
def test_every_exercise_has_a_title_of_its_own_and_suits_a_page_or_paper(spoken):
    with speaking(spoken):
        questions = [ml.exercise(name) for name in EXERCISES]
        assert len({q.title for q in questions} - {""}) == len(questions)
        for q in questions:
            message = repr(q) + repr(q.hint()) + repr(q.solution()) + repr(q.mark(""))
            assert not re.search(r"[Rr]un (the|this) cell|单元格|标记|\.hint", message)


def test_the_report_is_the_text_that_scikit_learn_prints():
    for numbers in [
        {"tp": 32, "fp": 8, "fn": 18, "tn": 192},
        *(frauds(Dice(str(i))) for i in range(60)),
    ]:
        sizes = [numbers[count] for count in ("tn", "fp", "fn", "tp")]
        real = metrics.classification_report(
            np.repeat([0, 0, 1, 1], sizes), np.repeat([0, 1, 0, 1], sizes)
        )
        assert your_model.read_report(**numbers).table + "\n" == real


def test_a_drawn_list_has_the_curve_that_scikit_learn_gives():
    for q in (EXERCISES["draw-roc"].drawn(str(seed)) for seed in range(20)):
        scores, classes = zip(*q.table[1:], strict=True)
        _fpr, tpr, _t = metrics.roc_curve(
            classes, scores, pos_label="positive", drop_intermediate=False
        )
        assert q.answer == "".join("U" if rise else "R" for rise in np.diff(tpr))


@pytest.mark.parametrize("early", "AB")
@pytest.mark.parametrize("limit", [0.25, 0.5])
def test_the_right_option_is_the_highest_point_of_the_curves_drawn(monkeypatch, limit, early):
    monkeypatch.setattr(roc, "curve_image", lambda kind, models, alt: models)
    q = roc.read_two_curves(limit=limit, early=early)
    curves = {name: metrics.roc_curve(s.y_true, s.y_score) for name, s in q.picture().items()}
    recall, name = max(
        (np.interp(limit, fpr, tpr), name) for name, (fpr, tpr, _t) in curves.items()
    )
    assert q.choices[q.answer] == f"Model {name}, with a recall of about {recall:.2f}"
