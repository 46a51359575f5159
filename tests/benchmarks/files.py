"""From a path to a saved report, in a new process, imports included."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from timeit import repeat

import numpy as np
import pandas as pd

import metricslab as ml
from tests.benchmarks.table import Row

REPORT = """import json, re, sys, time, metricslab as ml
report, made = ml.report("model.csv", **json.loads(sys.argv[1])), time.time()
report.save("report.html")
print(made, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])"""


def wide_question(random: np.random.Generator) -> Row:
    """Asking about a table should add next to nothing to reading it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "wide.csv")
        pd.DataFrame(random.random((1000, 3000)).round(4)).add_prefix("x").to_csv(path, index=False)

        def ask() -> None:
            with suppress(ValueError):
                ml.report(path)

        asking = min(repeat(ask, number=1, repeat=3))
        reading = min(repeat(lambda: ml.read_table(path), number=1, repeat=3))
    return Row("The question, over reading alone", "3,000 columns", asking / reading, unit="x")


def rows(quick: bool = False) -> Iterator[Row]:
    random = np.random.default_rng(0)
    yield wide_question(random)
    for n in [100_000] if quick else [100_000, 10**6]:
        truth, classes = random.random(n) < 0.3, random.integers(100, size=n)
        score = 1 / (1 + np.exp(1 - 2 * truth - random.normal(size=n)))
        features = {f"x{i}": random.normal(size=n).round(4) for i in range(6)}
        words = {
            "id": range(n),
            "真实标签": np.where(truth, "是", "否"),
            "score": score,
            **features,
        }
        labels = {"y_true": classes, "y_pred": np.where(truth, classes // 2, classes)}
        for about, columns, form in [
            ("2 columns", {"y_true": truth.astype(int), "score": score}, {}),
            (
                "9 columns, GBK, decimal commas",
                words,
                {"sep": ";", "decimal": ",", "encoding": "gbk"},
            ),
            ("100 classes", labels, {}),
        ]:
            with tempfile.TemporaryDirectory() as folder:
                pd.DataFrame(columns).to_csv(Path(folder, "model.csv"), index=False, **form)
                named = {"truth": "真实标签", "score": "score"} if columns is words else {}
                command, start = [sys.executable, "-c", REPORT, json.dumps(named)], time.time()
                printed = subprocess.check_output(command, cwd=folder)
                saved, (made, peak) = time.time(), map(float, printed.split()[-2:])
            about = f"{n:,} rows, {about}"
            yield Row("CSV to report", about, made - start, unit="s", target=2)
            yield Row("CSV to saved page, with its slider", about, saved - start, unit="s")
            yield Row(
                "CSV to saved page, peak memory", about, peak * 1024 / 1e6, unit="MB", target=450
            )
