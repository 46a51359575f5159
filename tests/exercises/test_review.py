"""The questions that come back to an earlier lesson."""

import re

import pytest

from metricslab.exercises import Choose
from metricslab.exercises.draws import variants
from metricslab.language import _, languages, speaking
from metricslab.questions import LESSONS, review
from metricslab.questions.sections import SECTIONS
from tests import notebooks

REVIEW = LESSONS["review"].exercises
OPENERS = [lesson.exercises[0] for lesson in LESSONS.values() if lesson.exercises[0].opens]
METRICS = {
    "en": r"(?i)accura|precision|recall|specificity|sensitiv|F1|\bROC|AUC|[FT]PR|macro|baseline",
    "zh": "准确率|精确率|召回率|特异度|灵敏度|F1|ROC|AUC|[FT]PR|正例率|宏平均|基线",
}


def test_each_lesson_from_02_opens_with_a_question_that_does_not_count():
    assert [e.name for e in OPENERS] == [f"remember-{n:02}" for n in range(2, 10)]
    assert all(e.draw and not e.core for e in OPENERS)
    assert OPENERS[0].question().heading == "From an earlier lesson: Late parcels"


@pytest.mark.parametrize("language", languages())
def test_no_title_or_story_names_its_metric(language):
    with speaking(language):
        for exercise in [*OPENERS, *REVIEW]:
            for q in variants(exercise.question(), 4):
                assert not re.search(METRICS[language], q.title + q.text)


@pytest.mark.parametrize("exercise", [*OPENERS, *REVIEW], ids=lambda e: e.name)
def test_every_wrong_answer_names_a_lesson_and_section(exercise):
    for q in variants(exercise.question(), 4):
        if isinstance(q, Choose):
            wrong = [q.mark(letter) for letter in q.letters if letter != q.answer]
        else:
            wrong = [result for _range, result in q.ranges(0.0005, True) if result.state == "wrong"]
        assert len(wrong) >= 3
        assert all(re.search(r'".+" in lesson [1-8]\.$', repr(result)) for result in wrong)


@pytest.mark.parametrize("language", languages())
def test_each_section_is_a_heading_of_its_lesson(language):
    folder = "" if language == "en" else f"{language}/"
    numbered = [lesson for lesson in LESSONS.values() if lesson.name != "review"]
    with speaking(language):
        for number, heading in SECTIONS.values():
            cells = notebooks.cells(folder + numbered[number].notebook)
            assert f"## {_(heading)}" in [line for c in cells for line in c.source.splitlines()]


def test_the_answers_are_what_the_pictured_curves_give(monkeypatch):
    monkeypatch.setattr(review, "curve_image", lambda kind, models, alt: models.popitem()[1])
    for fpr in (0.25, 0.5):
        q = review.gate(thieves=40, fpr=fpr)
        curve = q.picture().roc_curve()
        assert q.answer == 40 * curve.y[curve.x <= fpr].max()
    for recall in (0.5, 0.75):
        q = review.wrecks(ships=120, recall=recall, dives=100)
        c = q.picture().at(q.picture().thresholds)
        assert q.answer == 100 * c.precision[c.recall >= recall].max()


def test_no_more_dives_succeed_than_ships_are_found():
    for q in variants(review.LESSON.exercises[8].question()):
        assert q.answer < int(re.search(r"finds (\d+) of the ships", q.text)[1])
