from hashlib import sha256
from itertools import combinations

import pytest

import metricslab as ml
from metricslab import language
from metricslab.exercises import Choose, Compute
from metricslab.exercises.draws import variants
from metricslab.questions import EXERCISES
from metricslab.tools.classroom import paper
from metricslab.tools.classroom.codes import read_class_code

DRAWS = [name for name, exercise in EXERCISES.items() if exercise.draw]


def fingerprint():
    """The worksheet's numbers, answers, shuffles and marking tolerance, but none of its wording."""
    facts = []
    for code in ["maple", "maple@1-9", *(f"maple@{lesson}" for lesson in range(1, 10))]:
        code = read_class_code(code)
        for student in range(10):
            questions = paper.questions(code, f"学{student}")
            for topic, q in zip(paper.topics(code), questions, strict=True):
                if isinstance(q, Choose):
                    unshuffled = list(EXERCISES[topic].question().options)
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
    "roc-new-case": ["0.90, and recall falls", "0.45, and recall falls", "unchanged", "by half"],
    "tuning-slip": ["more thresholds", "validation", "0.5", "second time"],
    "read-the-report": ["96%", "doing nothing", "higher threshold", "lower threshold"],
    "which-column": ["[:, 0]", "[:, 1]", "max", "=="],
}


def test_the_worksheets_options_keep_their_order():
    assert set(ORDER) == set(paper.TOPICS) - set(DRAWS)
    for name, words in ORDER.items():
        for word, option in zip(words, EXERCISES[name].question().options, strict=True):
            assert word in option


@pytest.mark.parametrize("name", [n for n in DRAWS if isinstance(EXERCISES[n].question(), Compute)])
def test_drawn_numbers_are_well_posed(name):
    questions = [EXERCISES[name].drawn(str(student)) for student in range(100)]
    assert len({q.text + str(q.table) for q in questions}) >= (20 if name in paper.TOPICS else 10)
    for q in questions:
        assert q.mark(f"{q.answer:.3f}").state == q.mark(f"{q.answer:.2f}").state == "right"
        assert q.is_count or 0.05 <= q.answer < 1
        assert all(abs(a - b) > 0.02 for a, b in combinations([q.answer, *q.mistakes.values()], 2))
        assert [q.mark(f"{value:.3f}").mistake for value in q.mistakes.values()] == [*q.mistakes]


@pytest.mark.parametrize("name", DRAWS)
def test_variants_never_repeat_an_answer_and_are_the_same_in_chinese(name):
    q = ml.exercise(name)
    found = variants(q)
    assert found[0] is q and {(v.name, v.heading) for v in found} == {(name, q.heading)}
    assert 4 <= len(found) <= 20 and len(variants(q, most=3)) == 3
    answers = [v.choices.get(v.answer_text, v.answer_text) for v in found]
    assert len(set(answers)) == len(found)
    for earlier, later in combinations(found[:4], 2):
        assert later.mark(earlier.answer_text).state != "right"
    with language.speaking("zh"):
        assert [v.answer for v in variants(ml.exercise(name))] == [v.answer for v in found]


def test_an_exercise_with_no_draws_is_its_only_variant():
    for q in (ml.exercise("auc-slip"), ml.exercise("f1-slip"), Compute(text="?", answer=0.5)):
        assert variants(q) == [q]
    assert EXERCISES["f1-slip"].drawn("seed").answer == 50 / 65
