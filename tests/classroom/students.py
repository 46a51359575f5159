"""Fill in the real worksheet as a student would, without the cost of a kernel."""

import ast
import json
from pathlib import Path
from unittest.mock import patch

from metricslab.classroom import paper, worksheet
from metricslab.classroom.codes import read_class_code

WORKSHEET = Path(__file__).parents[2] / "notebooks" / "worksheet.ipynb"
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def written(value):
    return f"{value:.3f}" if isinstance(value, float) else str(value)


def right_answers(code, student_id):
    return [written(q.answer) for q in paper.questions(read_class_code(code), student_id)]


def typed_in(code, student_id, name, answers, folder=""):
    """The worksheet, filled in but not yet run."""
    notebook = json.loads((WORKSHEET.parent / folder / WORKSHEET.name).read_text(encoding="utf-8"))
    blanks = {
        'class_code=""': f"class_code={code!r}",
        'student_id=""': f"student_id={student_id!r}",
        'name=""': f"name={name!r}",
    } | {f'answer({n}, "")': f"answer({n}, {a!r})" for n, a in enumerate(answers, 1)}
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        for blank, filled in blanks.items():
            cell["source"] = cell["source"].replace(blank, filled)
    return notebook


def new_kernel():
    worksheet._recorded.clear()
    return {}


def run(cell, kernel):
    """Run one cell, and replace its outputs."""
    outputs = cell["outputs"] = []

    def display(data, raw=True):
        outputs.append({"output_type": "display_data", "data": data, "metadata": {}})

    with patch("IPython.display.display", display):
        try:
            if isinstance(ast.parse(cell["source"]).body[0], ast.Expr):
                if card := eval(cell["source"], kernel):
                    display({"text/plain": repr(card), "text/html": card._repr_html_()})
            else:
                exec(cell["source"], kernel)
        except NameError as error:
            outputs.append({"output_type": "error", "ename": "NameError", "evalue": str(error)})


def filled_in(code="maple", student_id="s1", name="Student A", answers=None, folder=""):
    """The worksheet after Run All. Without `answers`, every one is right."""
    answers = right_answers(code, student_id) if answers is None else answers
    notebook, kernel = typed_in(code, student_id, name, answers, folder), new_kernel()
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            run(cell, kernel)
    return notebook


def saved(notebook):
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
