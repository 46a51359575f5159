"""Learners keep their copies of the lessons, so released code cells must go on running."""

import json
from pathlib import Path

import numpy as np
import pytest

import metricslab as ml
from metricslab.language import speaking
from tests.notebooks import run

LESSONS = {
    f"{path.stem}/{name}": cells
    for path in sorted(Path(__file__).parent.glob("lessons_*.json"))
    for name, cells in json.loads(path.read_bytes()).items()
}
EXAMPLES = {"en": ("actual,score", "malignant", "benign"), "zh": ("真实类别,得分", "恶性", "良性")}


@pytest.mark.parametrize("name", LESSONS)
def test_a_released_lesson_runs(name, tmp_path, monkeypatch):
    tumours = ml.datasets.tumours()
    header, positive, negative = EXAMPLES["zh" if "/zh/" in name else "en"]
    actual = np.where(tumours.y_true, positive, negative)
    rows = (f"{label},{score}" for label, score in zip(actual, tumours.y_score, strict=True))
    (tmp_path / "example.csv").write_text("\n".join([header, *rows]), "utf-8")
    monkeypatch.chdir(tmp_path)
    names = {}
    with speaking("en"):
        results = [run(cell, names) for cell in LESSONS[name]]
    for cell, result in zip(LESSONS[name], results, strict=True):
        assert ".check(" not in cell or result.state == "not attempted"
