"""The whole `metricslab grade` command, from start-up to the last feedback page."""

import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.table import Row
from tests.classroom.students import answers_file

COMMAND = [sys.executable, "-c", "from metricslab.tools.cli import main; main()", "grade"]


def rows(quick: bool = False) -> Iterator[Row]:
    os.environ["METRICSLAB_PROGRESS"] = "off"  # made-up students must not be kept
    for students in [300] if quick else [300, 3000]:
        with tempfile.TemporaryDirectory() as folder:
            with zipfile.ZipFile(Path(folder, "class.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
                for n in range(students):
                    archive.writestr(f"{n}/answers.json", answers_file(f"s{n}"))
            for what, options in [("grade", []), ("grade, with feedback", ["--feedback", "pages"])]:
                words = [*COMMAND, "class.zip", "--class-code", "maple", "--overwrite", *options]
                start = time.perf_counter()
                out = subprocess.check_output(words, cwd=folder, text=True)
                seconds = time.perf_counter() - start
                assert f"Students marked: {students}." in out and "10.0 of 10" in out
                target = 5 if students == 300 else None
                yield Row(what, f"a zip of {students:,} hand-ins", seconds, unit="s", target=target)
