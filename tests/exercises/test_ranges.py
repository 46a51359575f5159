import json
import random

import pytest

import metricslab as ml
from metricslab.exercises import Compute, FindThreshold
from metricslab.exercises.ranges import verdicts
from metricslab.questions import EXERCISES

QUESTIONS = [ml.exercise(name) for name in EXERCISES] + [
    Compute(text="?", answer=answer, mistakes={"No.": answer * 1.5}, name=str(answer))
    for answer in (0.0004, 25, 76.92, -0.3)
]


def looked_up(data, text):
    """What a page does with a number."""
    top, slash, bottom = text.partition("/")
    form = "fraction" if slash else "percent" if "%" in text else "decimal"
    value = int(top) / int(bottom) if slash else float(text.replace("%", "e-2"))
    digits = min(len(text.strip("%").partition(".")[2]), len(data[form]) - 1)
    table = data["tables"][data[form][digits]]
    return data["verdicts"][next(i for low, high, i in table if low <= value <= high)]


@pytest.mark.parametrize(
    "q", [q for q in QUESTIONS if isinstance(q, Compute | FindThreshold)], ids=lambda q: q.name
)
def test_the_ranges_agree_with_the_judge(q):
    data, dice = json.loads(json.dumps(verdicts(q), allow_nan=False)), random.Random(0)
    targets = [q.answer, q.answer / 100, 0, 1, *getattr(q, "mistakes", {}).values()]
    for _try in range(400):
        x = dice.choice(targets) + dice.randint(-12, 12) / 10 ** dice.randint(1, 5)
        n = dice.randint(0, 7)
        text = dice.choice([f"{x:.{n}f}", f"{x:.{n}%}", f"{round(x * 700)}/700"])
        found, result = looked_up(data, text), q.mark(text)
        assert found["state"] == result.state and result.mistake[:9] in found["html"]
        if isinstance(q, Compute) or (text == f"{x:.2f}" and 0 < x < 1):
            assert found["html"] == result.card()._repr_html_()
    assert len(data["verdicts"]) < 150 and len(data["tables"]) <= 12


@pytest.mark.parametrize(("name", "size"), [("auc-slip", 4), ("draw-roc", 16)])
def test_every_option_or_curve_has_its_verdict(name, size):
    q = ml.exercise(name)
    data = verdicts(q)
    states = {word: data["verdicts"][i]["state"] for word, i in data["words"].items()}
    assert len(states) == size and states.pop(q.answer.lower()) == "right"
    assert set(states.values()) == {"wrong"}
