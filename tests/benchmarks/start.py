"""From a fresh copy of the project to the first moving slider, beside another release's folder.

python -m tests.benchmarks.start PEER_FOLDER [ROUNDS]

Each start has a new .venv and empty caches, and downloads its packages as pip is set up to.
"""

import shutil
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from metricslab.tools.launcher import FIRST
from tests.benchmarks.table import HEADER, Row
from tests.browser.lab import chromium, serving

ROOT = Path(__file__).parents[2]
PYTHON = Path(sys.base_prefix, "bin", "python3")
NOT_CLONED = shutil.ignore_patterns(".*", "__pycache__", "metricslab-lessons")


def seconds_to_slider(browser, clone, scratch):
    """Run start.py, open lesson 00, run its first cell, and move the slider by one stop."""
    command = [PYTHON, clone / "start.py", scratch / "lessons"]
    variables = {"XDG_CACHE_HOME": str(scratch / "cache"), "PYTHONPATH": ""}
    variables["PYTHONDONTWRITEBYTECODE"] = ""  # as on a learner's computer
    start = time.perf_counter()
    with serving(command, scratch, browser, variables) as lab, lab.open(FIRST) as notebook:
        cell = notebook.run(notebook.find("ml.explore"))
        sentence = cell.locator(".metricslab-explorer p").first
        before = sentence.inner_text()
        cell.locator(".noUi-handle").press("ArrowRight")
        sentence.filter(has_not_text=before).wait_for()
        return time.perf_counter() - start


def first_and_second_start(browser, project):
    with TemporaryDirectory() as folder:
        clone = shutil.copytree(project, Path(folder, "clone"), ignore=NOT_CLONED)
        return [seconds_to_slider(browser, clone, Path(folder)) for _ in range(2)]


def rows(peer, rounds):
    ours, theirs = [], []
    with chromium() as browser:
        for _ in range(rounds):
            ours.append(first_and_second_start(browser, ROOT))
            theirs.append(first_and_second_start(browser, peer))
    for n, (what, target) in enumerate([("First start", 2), ("Second start", None)]):
        mine, peers = (median(times[n] for times in side) for side in (ours, theirs))
        yield Row(what, "to a moving slider", mine, peer.name, peers, "s", target)


if __name__ == "__main__":
    print(
        HEADER,
        *rows(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 3),
        sep="\n",
    )
