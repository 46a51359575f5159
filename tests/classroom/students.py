"""Hand-ins as students make them, without the cost of a kernel."""

import json
from unittest.mock import patch

from metricslab.tools.classroom import paper, records, worksheet
from metricslab.tools.classroom.codes import read_class_code
from tests.notebooks import run as run_source

FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def written(value):
    return f"{value:.3f}" if isinstance(value, float) else str(value)


def right_answers(code, student_id):
    return [written(q.answer) for q in paper.questions(read_class_code(code), student_id)]


def answers_file(student_id="s1", name="Student A", answers=None, code="maple"):
    """What the form downloads. Without `answers`, every one is right."""
    sheet = worksheet.Worksheet(code, student_id, name)
    for n, answer in enumerate(right_answers(code, student_id) if answers is None else answers, 1):
        sheet.record(n, answer)
    return json.dumps(records.bundle(records.IN_FILE, sheet.records()), indent=1).encode()


def typed_in(student_id="s1", name="Student A", answers=None, code="maple"):
    """The code cells of the format 1 worksheet, filled in but not yet run, by their ids."""
    answers = right_answers(code, student_id) if answers is None else answers
    opening = f"ml.worksheet(class_code={code!r}, student_id={student_id!r}, name={name!r})"
    sources = {"student": f"import metricslab as ml\nsheet = {opening}"}
    for n, answer in enumerate((answers + [""] * 10)[:10], 1):
        sources[f"question-{n}"] = f"sheet.question({n})"
        sources[f"answer-{n}"] = f'sheet.answer({n}, "{answer}")'
    sources["summary"] = "sheet.summary()"
    return {key: {"cell_type": "code", "source": text} for key, text in sources.items()}


def run_all(cells):
    """As JupyterLab does it: every output is cleared, and an error stops the run."""
    code, kernel = [cell for cell in cells.values() if cell["cell_type"] == "code"], {}
    for cell in code:
        cell["outputs"] = []
    for cell in code:

        def display(data, raw=True, cell=cell):
            cell["outputs"].append({"output_type": "display_data", "data": data})

        try:
            with patch.object(worksheet, "display", display):
                run_source(cell["source"], kernel)
        except (SyntaxError, TypeError, NameError):
            cell["outputs"].append({"output_type": "error"})
            break
    return cells


def notebook(cells):
    return json.dumps({"cells": [*cells.values()]}, indent=1, ensure_ascii=False).encode()
