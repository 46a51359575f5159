import os

import pytest

from tests.browser.lab import CHROMIUM, running


@pytest.fixture(scope="package")  # Playwright runs once at a time, and tests/web needs it too
def shared_lab(tmp_path_factory):
    if not CHROMIUM:
        reason = "no Chromium on PATH: install it, or set CHROMIUM to the browser's program"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with running(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="module")
def lab(shared_lab):
    shared_lab.start_afresh()
    return shared_lab
