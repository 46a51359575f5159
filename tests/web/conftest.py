"""One teacher's folder, built once: two of our lessons, one translation, and a lesson of hers."""

import base64
import io
import os
import shutil

import pytest
from nbformat import v4
from PIL import Image

from metricslab.tools.cli import main
from metricslab.tools.launcher import ORIGINALS
from tests.web import browsers

OURS = """from metricslab.exercises import Compute
smoke = Compute(text="An alarm rang <b>20</b> times. </script>", answer=5 / 20,
                mistakes={"That is recall.": 5 / 8}, tip="Each ring is a flag.")
"""
PROSE = r"""# Smoke alarms

It costs \$5 or \$6, and $F_1$ is
high.<span class="notebook-only"> Run the **cell**.</span> <!-- web: *Tap* it. -->

$$\frac{TP}{TP + FP}$$

\begin{aligned} a &= 1 \\ b &< 2 \end{aligned}

![a file](dot.png) ![attached](attachment:dot.png) ![far away](https://example.org/far.png)

[Precision](02_precision.ipynb#Summary), [homework](worksheet.ipynb), [answers](ours.py)
"""
CODE = [
    "%matplotlib inline\nimport matplotlib.pyplot as plt\nimport pandas as pd\n"
    "import metricslab as lab\nfrom ours import smoke",
    "unused = lab.datasets.spam()\ninbox = lab.datasets.inbox()\n"
    "# the picture\ndisplay(lab.plot.cases(inbox))\nprint(len(inbox), '<emails>')",
    "figure, ax = plt.subplots()\nlab.plot.roc(inbox, ax=ax)\nplt.show()",
    "pd.DataFrame({'rings': [20]})",
    "lab.explore.counts(lab.Confusion(tp=5, fp=2, fn=3, tn=10))",
    "import ipywidgets; ipywidgets.interact(lambda x: x, x=3);",
    "smoke",
    "mine = '0.123456'\nprint(smoke.check(mine))",
    "smoke.solution()",
    "from metricslab.exercises import Compute\nq = Compute(text='How many?', answer=4 * 1234)\nq",
    "def precision(tp, fp, fn, tn):\n    return 0.654321",
    "lab.exercise('precision-function').check(precision)",
    "open('ours.txt', 'w').write('overwritten');",
    "lab.report(inbox)",
]


def write_notebook(path, *cells):
    cells = [v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    path.write_text(v4.writes(v4.new_notebook(cells=cells)), encoding="utf-8")


@pytest.fixture
def notebook():
    return write_notebook


@pytest.fixture(scope="session")
def teachers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "zh").mkdir()
    for name in ["00_start_here.ipynb", "02_precision.ipynb", "zh/02_precision.ipynb"]:
        shutil.copy(ORIGINALS / name, folder / name)
    shutil.copy(ORIGINALS / "worksheet.ipynb", folder / "Ana's homework.ipynb")
    dot = io.BytesIO()
    Image.new("RGB", (2, 2)).save(dot, "png")
    (folder / "dot.png").write_bytes(dot.getvalue())
    (folder / "ours.py").write_text(OURS)
    (folder / "ours.txt").write_text("hers")
    attached = {"dot.png": {"image/png": base64.b64encode(dot.getvalue()).decode()}}
    write_notebook(
        folder / "03 smoke.ipynb",
        v4.new_markdown_cell(PROSE, attachments=attached),
        v4.new_markdown_cell("Use the menu.", metadata={"tags": ["notebook-only"]}),
        v4.new_code_cell("1 + 1", outputs=[v4.new_output("stream", text="saved long ago")]),
        v4.new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
        *CODE,
    )
    return folder


@pytest.fixture(scope="session")
def site(teachers, tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    main(["site", str(teachers), "--out", str(out)])
    return out


def need(program, name):
    if not program:
        reason = f"no {name} on PATH: install it, or set {name.upper()} to the browser's program"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def chromium():
    need(browsers.CHROMIUM, "Chromium")
    with browsers.chromium() as browser:
        yield browser


@pytest.fixture
def firefox(tmp_path):
    need(browsers.FIREFOX, "Firefox")
    with browsers.firefox(tmp_path) as browser:
        yield browser
