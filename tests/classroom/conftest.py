import csv
from pathlib import Path

import pytest

from metricslab.tools import cli


@pytest.fixture
def table():
    def table(name):
        with open(name, encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return table


@pytest.fixture
def grade(tmp_path, monkeypatch, table):
    """Grade some files through the command line, and read the spreadsheet back."""
    monkeypatch.chdir(tmp_path)

    def grade(files, *options, source="in", code="maple"):
        for name, content in files.items():
            path = Path("in", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        cli.main(["grade", source, "--class-code", code, *options])
        return {row["File"] or row["Name"]: row for row in table("grades.csv")}

    return grade
