import gettext
from dataclasses import replace
from hashlib import sha256
from itertools import combinations

import pytest

from metricslab import language
from metricslab.classroom import paper
from metricslab.classroom.codes import read_class_code
from metricslab.exercises import Choose
from metricslab.exercises.bank import LESSONS
from tests.classroom.students import right_answers, written


@pytest.mark.parametrize("topic", paper.TOPICS, ids=lambda topic: topic.name)
def test_every_question_is_well_posed_for_a_thousand_students(topic):
    questions = [paper._question(topic, paper.Dice(str(student))) for student in range(1000)]
    assert len({repr(q) for q in questions}) >= 24
    for q in questions:
        assert q.mark(written(q.answer)).state == "right"
        if isinstance(q, Choose):
            lessons = list(LESSONS.values())[topic.lesson][topic.name]()
            assert repr(q.mark(q.answer)) == repr(lessons.mark(lessons.answer))
            continue
        assert isinstance(q.answer, int) or 0.05 <= q.answer < 1
        assert q.mark(f"{q.answer:.2f}").state == "right"
        assert all(abs(a - b) > 0.02 for a, b in combinations([q.answer, *q.mistakes.values()], 2))
        assert [q.mark(written(value)).mistake for value in q.mistakes.values()] == [*q.mistakes]


def fingerprint():
    """The answers, mistakes and marking tolerance of every topic, but none of the wording."""
    facts = []
    for code in ["maple", "maple@1-9", *(f"maple@{lesson}" for lesson in range(1, 10))]:
        for student in range(10):
            for q in paper.questions(read_class_code(code), f"学{student}"):
                if isinstance(q, Choose):
                    facts.append(q.answer)
                    continue
                facts.append([f"{value:.6f}" for value in (q.answer, *q.mistakes.values())])
                near = [q.answer + step for step in (0, 0.00073, -0.00131, 0.00613)]
                facts.append([q.mark(f"{x:.{n}f}").state for x in near for n in (1, 2, 3, 4)])
    return sha256(repr(facts).encode()).hexdigest()[:16]


FORMAT_1 = "4aa80b8021b12c33"  # If this changes, so do the marks of old hand-ins. Never update it.


@pytest.mark.parametrize("spoken", language.languages())
def test_format_1_never_changes(spoken):
    language.set_language(spoken)
    try:
        assert fingerprint() == FORMAT_1
    finally:
        language.set_language("en")


def test_wording_plays_no_part_in_the_draw(monkeypatch):
    class Marked(gettext.NullTranslations):
        def gettext(self, message):
            return f"译{message}"

    monkeypatch.setattr(language, "_catalogue", Marked())
    assert fingerprint() == FORMAT_1


def test_a_mistake_added_to_an_exercise_changes_no_draw(monkeypatch):
    original = LESSONS["f1"]["f1-by-hand"]

    def extended(**numbers):
        q = original(**numbers)
        return replace(q, mistakes={**q.mistakes, "A new one.": 0.6})

    monkeypatch.setitem(LESSONS["f1"], "f1-by-hand", extended)
    assert fingerprint() == FORMAT_1


def test_case_spaces_and_width_do_not_matter_but_code_and_id_do():
    usual = right_answers("maple", "s01")
    assert right_answers(" MA PLE@01-06", "Ｓ０1\u200b ") == usual
    assert right_answers("oak", "s01") != usual != right_answers("maple", "s1")


@pytest.mark.parametrize(
    ("code", "lessons"),
    [("7b", {1, 2, 3, 4, 5, 6}), ("7b@1-4", {1, 2, 3, 4}), ("七班＠２，５－７", {2, 5, 6, 7})],
)
def test_the_class_code_chooses_the_lessons(code, lessons):
    topics = paper.topics(read_class_code(code))
    assert len(topics) == 10 and {topic.lesson for topic in topics} == lessons
    assert read_class_code(str(read_class_code(code))) == read_class_code(code)


@pytest.mark.parametrize("code", ["", "@1", "a@", "a@0", "a@10", "a@4-1", "a@1,,2", "a@b.org"])
def test_a_bad_class_code_is_refused(code):
    with pytest.raises(ValueError, match="maple@1-4"):
        read_class_code(code)
