import re
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")


def test_the_teachers_own_exercise_works():
    namespace = {}
    exec(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1], namespace)
    smoke = namespace["smoke"]
    assert smoke.mark("25%").state == "right" and "recall" in smoke.mark("5/8").mistake
    assert "flag" in repr(smoke.hint()) and "0.25" in repr(smoke.solution())


def test_the_plans_fit_their_classes():
    minutes = [int(n) for n in re.findall(r"^\| \d\d [^|]+\| (\d+) \|", GUIDE, re.MULTILINE)]
    plans = re.findall(r"\| ([^|]+) \| `maple@", GUIDE)
    assert [sum(map(int, re.findall(r"(\d+)(?:,|$)", plan))) for plan in plans] == [90, 45, 45, 45]
    for first, last, given in re.findall(r"lessons? (\d\d)(?: \w+ (\d\d))? (\d+)", " ".join(plans)):
        assert sum(minutes[int(first) : int(last or first) + 1]) == int(given)
