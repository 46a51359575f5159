import os

import pytest

from metricslab.exercises import store

# Tests, and the kernels that nbval starts, leave a learner's own progress alone.
os.environ["METRICSLAB_PROGRESS"] = "off"


@pytest.fixture
def lessons_folder(tmp_path, monkeypatch):
    """An empty folder in which answers are really saved."""
    monkeypatch.delenv("METRICSLAB_PROGRESS")
    monkeypatch.setattr(store, "started_in", tmp_path)
    return tmp_path
