"""Find the lessons, and run their code without a kernel."""

import ast
import contextlib
import io
import re
from functools import cache
from pathlib import Path

import nbformat

from metricslab.explore.explorer import Explorer
from metricslab.language import speaking

FOLDER = Path(__file__).parents[1] / "notebooks"
ENGLISH = sorted(path.name for path in FOLDER.glob("*.ipynb"))
TRANSLATED = sorted(path.relative_to(FOLDER).as_posix() for path in FOLDER.glob("[!.]*/*.ipynb"))
LESSONS = [name for name in ENGLISH + TRANSLATED if re.match(r"\d|review", Path(name).name)]


def cells(name):
    return nbformat.read(FOLDER / name, as_version=4).cells


def language_of(name):
    return speaking(Path(name).parent.name or "en")


def run(source, names):
    """Run code as a cell does, and return the value of its last line."""
    body = ast.parse(source).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.parse("None").body[0].value
    exec(compile(ast.Module(body, []), "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last), "<cell>", "eval"), names)


@cache
def _run_all(name):
    names, values = {}, {}
    with contextlib.chdir((FOLDER / name).parent), language_of(name):
        for index, cell in enumerate(cells(name)):
            if cell.cell_type == "code":
                with contextlib.redirect_stdout(io.StringIO()):
                    values[index] = run(cell.source, names)
    return names, values


def variables(name):
    """What the cells have defined, once all have run."""
    return dict(_run_all(name)[0])


def shown(name):
    """What each code cell's last line gives, by the cell's index."""
    return _run_all(name)[1]


def explorers(name):
    """A lesson's explorers, a report's among them, by the cell's index."""
    found = {index: getattr(value, "explorer", value) for index, value in shown(name).items()}
    return {index: value for index, value in found.items() if isinstance(value, Explorer)}
