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
def smoke():
    return Compute(text="An alarm rang <b>20</b> times. </script>", answer=5 / 20,
                   mistakes={"That is recall.": 5 / 8}, tip="Each ring is a flag.")
"""
FIRST = """# Alarms

| Lesson | Minutes |
|---|---|
| [Smoke](<./03 smoke.ipynb>) | 5 |
| [Precision](02_precision.ipynb#Summary) | 15 |

[Again](03%20smoke.ipynb), [homework](homework.ipynb), [deeper](old/deeper.ipynb)
<span class="notebook-only">[Marks](Untitled.ipynb)</span> <!-- [Marks](Untitled.ipynb) -->
"""
GUESS = """<div class="predict">

*Predict:* what does one more hit do?

- It raises precision
- Nothing

</div>"""
EXPLAIN = "<details><summary>Explain</summary>\n\nIt raises **both**.\n\n</details>"
PROSE = r"""# Smoke alarms

It rings.<span class="notebook-only"> Run the **cell**.</span>
<!-- web: <span class="screen-only">*Tap* it.</span> -->

![a file](dot.png) ![attached](attachment:dot.png) ![far away](https://example.org/far.png)

[Precision](02_precision.ipynb#Summary), [homework](homework.ipynb), [answers](ours.py)
"""


def text(source, *tags, **more):
    return v4.new_markdown_cell(source, metadata={"tags": list(tags)}, **more)


def code(source, *tags, **more):
    return v4.new_code_cell(source, metadata={"tags": list(tags)}, **more)


CELLS = [
    text("Use the menu.", "notebook-only"),
    text("Ana got 3 marks.", "remove-cell"),
    code("import metricslab as lab\nfrom ours import smoke\nprint('set up')", "remove-input"),
    code("inbox = lab.datasets.inbox()\nprint('Ana got 3 marks.')", "remove-cell"),
    code("1 + 1  # many worksheet(s)", outputs=[v4.new_output("stream", text="saved long ago")]),
    code("1 / 0", "raises-exception"),
    code("print(len(inbox), '<emails>')", "hide-input"),
    text("A table, in pandas.", "hide-input"),
    code("import pandas as pd\npd.DataFrame({'rings': [20]})", "hide-input"),
    "import matplotlib.pyplot as plt\nlab.plot.roc(inbox, ax=plt.gca())\nplt.show()",
    text(GUESS),
    code("lab.explore.counts(lab.Confusion(tp=5, fp=2, fn=3, tn=10))", "hide-input"),
    text(EXPLAIN),
    "import ipywidgets; ipywidgets.interact(lambda x: x, x=3);",
    "question = smoke()\nquestion",
    "mine = '0.123456'\nprint(question.check(mine))",
    "question.solution()",
    "from metricslab.exercises import Compute, WriteFunction\n"
    "many = Compute(text='How many?', answer=4 * 1234)",
    "many",
    code("Compute(text='How many?', answer=3 * 3)", "hide-input"),
    "Compute(text='How many times did it ring?', answer=7, name='rings', title='Rings')",
    "def precision(tp, fp, fn, tn):\n    return 0.654321",
    "lab.exercise('precision-function').check(precision)",
    "WriteFunction(text='Cost?', answer=lambda n: 5 * n, cases=[{'n': 271}, {'n': 2066}], code='')",
    code("lab.progress('precision')", "remove-input"),
    code("open('ours.txt', 'w').write('overwritten');", "remove-input"),
    code("lab.explore.threshold(inbox, 'curves')", "remove-input"),
]


def write_notebook(path, *cells):
    cells = [v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    notebook = v4.new_notebook()
    notebook.cells = cells  # not validated, as in a file edited by hand
    path.write_text(v4.writes(notebook), encoding="utf-8")


@pytest.fixture(scope="session")
def teachers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "zh").mkdir()
    for name in ["02_precision.ipynb", "zh/02_precision.ipynb"]:
        shutil.copy(ORIGINALS / name, folder / name)
    write_notebook(folder / "00_start_here.ipynb", text(FIRST))
    write_notebook(folder / "zh/index.ipynb", text("# 警报\n\n[精确率](02_precision.ipynb)"))
    careful = "from metricslab import worksheet as w\ntry:\n    w()\nexcept Exception:\n    pass"
    write_notebook(folder / "homework.ipynb", careful, "1 / 0")
    (folder / "old").mkdir()
    for name in ["Untitled.ipynb", "old/deeper.ipynb", "zh/03 smoke.ipynb"]:
        write_notebook(folder / name, text("Ana got 3 marks."))
    (folder / "02_precision-old-1.ipynb").write_text("damaged")
    dot = io.BytesIO()
    Image.new("RGB", (2, 2)).save(dot, "png")
    (folder / "dot.png").write_bytes(dot.getvalue())
    (folder / "ours.py").write_text(OURS)
    (folder / "ours.txt").write_text("hers")
    attached = {"dot.png": {"image/png": base64.b64encode(dot.getvalue()).decode()}}
    write_notebook(folder / "03 smoke.ipynb", text(PROSE, attachments=attached), *CELLS)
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
