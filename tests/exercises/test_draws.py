from hashlib import sha256
from itertools import combinations, pairwise

import pytest

import metricslab as ml
from metricslab import language
from metricslab.exercises import Choose, Compute
from metricslab.exercises.draws import DRAWS, another, drawn
from metricslab.questions import EXERCISES
from metricslab.tools.classroom import paper
from metricslab.tools.classroom.codes import read_class_code


def fingerprint():
    """The worksheet's numbers, answers, shuffles and marking tolerance, but none of its wording."""
    facts = []
    for code in ["maple", "maple@1-9", *(f"maple@{lesson}" for lesson in range(1, 10))]:
        code = read_class_code(code)
        for student in range(10):
            questions = paper.questions(code, f"学{student}")
            for topic, q in zip(paper.topics(code), questions, strict=True):
                if isinstance(q, Choose):
                    unshuffled = list(EXERCISES[topic]().options)
                    facts.append([q.answer, *map(unshuffled.index, q.options)])
                    continue
                facts.append([f"{x:.6f}" for x in (q.answer, *sorted(q.mistakes.values()))])
                near = [q.answer + step for step in (0, 0.00073, -0.00131, 0.00613)]
                facts.append([q.mark(f"{x:.{n}f}").state for x in near for n in (1, 2, 3, 4)])
    return sha256(repr(facts).encode()).hexdigest()[:16]


FORMAT_1 = "c77f345beab3c857"  # If this changes, so do the marks of old hand-ins. Never update it.


@pytest.mark.parametrize("spoken", language.languages())
def test_format_1_never_changes(spoken):
    with language.speaking(spoken):
        assert fingerprint() == FORMAT_1


# A hand-in holds only a letter, so each option must keep its place. Reword it, and its word here.
ORDER = {
    "recall-new-case": ["highest precision", "accuracy", "high recall", "recall of 1"],
    "accuracy-new-case": ["finds 98", "nothing", "98 are cracked", "false alarms"],
    "f1-tn-slip": ["negatives, all", "negatives, none", "positives, all", "positives, none"],
    "precision-slip": ["FP", "TP", "cannot miss", "FN"],
    "roc-new-case": ["0.90, and recall falls", "0.45, and recall falls", "unchanged", "halved"],
    "tuning-slip": ["more thresholds", "validation", "0.5", "second time"],
    "read-the-report": ["96%", "doing nothing", "higher threshold", "lower threshold"],
    "which-column": ["[:, 0]", "[:, 1]", "max", "=="],
}


def test_the_worksheets_options_keep_their_order():
    assert set(ORDER) == set(paper.TOPICS) - set(DRAWS)
    for name, words in ORDER.items():
        for word, option in zip(words, EXERCISES[name]().options, strict=True):
            assert word in option


@pytest.mark.parametrize("name", [n for n in DRAWS if isinstance(EXERCISES[n](), Compute)])
def test_drawn_numbers_are_well_posed(name):
    questions = [drawn(name, str(student)) for student in range(100)]
    assert len({repr(q) for q in questions}) >= 20
    for q in questions:
        assert q.mark(f"{q.answer:.3f}").state == q.mark(f"{q.answer:.2f}").state == "right"
        assert q.is_count or 0.05 <= q.answer < 1
        assert all(abs(a - b) > 0.02 for a, b in combinations([q.answer, *q.mistakes.values()], 2))
        assert [q.mark(f"{value:.3f}").mistake for value in q.mistakes.values()] == [*q.mistakes]


@pytest.mark.parametrize("name", DRAWS)
def test_another_set_needs_another_answer_and_is_the_same_in_chinese(name):
    q = ml.exercise(name)
    sets = [another(q, n) for n in range(5)]
    assert sets[0] is q and {(s.name, s.heading) for s in sets} == {(name, q.heading)}
    for last, new in pairwise(sets):
        assert new.mark(last.answer_text).state != "right" != new.mark(q.answer_text).state
    with language.speaking("zh"):
        assert another(ml.exercise(name), 4).answer == sets[4].answer


def test_an_exercise_with_no_numbers_has_no_other():
    assert another(ml.exercise("auc-slip"), 1) is None
    assert another(Compute(text="?", answer=0.5), 1) is None
