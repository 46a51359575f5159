"""Which of a lesson's code is worth reading: what teaches, and not what only fetches or answers."""

import ast
import inspect
import re
import textwrap
from types import ModuleType
from typing import Any

import pygments
from IPython.core.inputtransformer2 import TransformerManager
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

QUESTIONS = ("metricslab.exercises",)
SUMMONS = (*QUESTIONS, "metricslab.plot", "metricslab.explore", "metricslab.language")
SETTINGS = re.compile(r"^%(matplotlib|pip|config|load_ext|autoreload)\b", re.MULTILINE)


def shown(
    sources: list[str], names: dict[str, Any], answers: list[Any], used: set[str]
) -> list[str]:
    """What is left of each cell. Imports and data stay if later code, or the prose, uses them."""
    cells = []
    for source in reversed(sources):
        lines, kept = source.strip().split("\n"), set()
        for statement, rows in reversed(_statements(source.strip())):
            text = "\n".join(lines[rows])
            if _hidden(statement, names, answers) or SETTINGS.search(text):
                continue
            if not (defined := _set_up(statement, names)) or defined & used:
                used = used | set(re.findall(r"\w+", text))
                kept |= set(range(len(lines))[rows])
        cells.append("\n".join(lines[row] for row in sorted(kept)).strip())
    return cells[::-1]


def unfinished(function: Any, attempted: bool) -> str:
    """The code of a function that the learner is to write, without anyone's attempt at it."""
    if not inspect.isfunction(function) or function.__name__ == "<lambda>":
        return ""
    if attempted:
        return f"def {function.__name__}{inspect.signature(function)}:\n    ..."
    return textwrap.dedent(inspect.getsource(function))


def highlighted(code: str) -> str:
    """Python, in colour."""
    spans = pygments.highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    return f'<pre class="code" tabindex="0">{spans.rstrip()}</pre>' if code else ""


def _statements(source: str) -> list[tuple[ast.stmt, slice]]:
    """Each statement, with its lines and the comments above it."""
    try:
        body = ast.parse(TransformerManager().transform_cell(source)).body
    except SyntaxError:  # in a cell that is meant to fail
        return [(ast.Pass(), slice(None))]
    ends = [0, *(statement.end_lineno or 0 for statement in body[:-1]), len(source)]
    return [(s, slice(min(ends[i], s.lineno - 1), ends[i + 1])) for i, s in enumerate(body)]


def _hidden(statement: ast.stmt, names: dict[str, Any], answers: list[Any]) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Name("display"), args=things)):
            return all(_summons(thing, names) for thing in things)
        case ast.Expr(value):
            return _summons(value, names)
        case ast.Assign(value=value):  # a question that is made here would show its answer
            return any(_home(part, names).startswith(QUESTIONS) for part in ast.walk(value))
        case ast.FunctionDef(name):
            return any(names.get(name) is answer for answer in answers)
    return False


def _summons(node: ast.expr, names: dict[str, Any]) -> bool:
    match node:
        case ast.Call(ast.Attribute(question, "check" | "hint" | "solution")):
            return _summons(question, names)
        case ast.Call(keywords=keywords) if all(word.arg != "ax" for word in keywords):
            return _home(node.func, names).startswith(SUMMONS)
    return _home(node, names).startswith(QUESTIONS)


def _set_up(statement: ast.stmt, names: dict[str, Any]) -> set[str]:
    """The names that a statement defines, if all it does is import or load our data."""
    match statement:
        case ast.Import(aliases) | ast.ImportFrom(names=aliases):
            return {(alias.asname or alias.name).split(".")[0] for alias in aliases} - {"*"}
        case ast.Assign([ast.Name(name)], ast.Call(function)):
            return {name} if _home(function, names).startswith("metricslab.datasets") else set()
    return set()


def _home(node: ast.AST, names: dict[str, Any]) -> str:
    """The module that a name such as ml.plot.cases, or the class of its value, comes from."""
    return str(getattr(_value(node, names), "__module__", ""))


def _value(node: ast.AST, names: dict[str, Any]) -> Any:
    match node:
        case ast.Name(name):
            return names.get(name)
        case ast.Attribute(owner, name) if isinstance(module := _value(owner, names), ModuleType):
            return getattr(module, name, None)
    return None
