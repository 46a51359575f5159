"""An IPython extension that turns the usual slips in a lesson into advice.

The kernel in jupyter/kernels loads it. It does nothing in a notebook that is not a lesson.
"""

import json
import os
import re
import symtable
import traceback
from contextlib import suppress
from pathlib import Path
from typing import Any

from IPython import InteractiveShell, get_ipython
from IPython.display import display

import metricslab
from metricslab.display.feedback import Card, Verbatim
from metricslab.language import N_, _, languages, set_language

PACKAGE = Path(__file__).parents[1]
# Only signs that have one meaning. A Pinyin keyboard gives 、 for both / and \, and — for _.
LOOKALIKES = dict(
    zip(
        "“”‘’。，：（）【】＝＋－＊／＜＞！−×÷\u00a0\u3000",
        "\"\"''.,:()[]=+-*/<>!-*/  ",
        strict=True,
    )
)
# Words of Python's own message, and what they mean.
CAUSES = {
    "never closed|unmatched|does not match": N_("Each bracket that opens must also close."),
    "unterminated .*string": N_("Text needs a quote at each end."),
    "expected ':'": N_("A line that starts with `def`, `if`, `else` or `for` must end with `:`."),
    "invalid decimal literal": N_("A number touches a letter. To multiply, write `2 * tp`."),
    "'return' outside": N_("`return` must be inside your function. Put four spaces before it."),
    "indent": N_(
        "Check the spaces at the start of the line. After a line that ends with `:`, use four "
        "more. Lines that belong together need the same number."
    ),
    r"'(numpy\.)?(int|float)\d*' object is not callable": N_(
        "A number has a bracket right after it. To multiply, put `*` between them. If you do not "
        "want to multiply, remove the brackets."
    ),
    r"float\d*' object cannot be interpreted as an integer": N_(
        "Python needs a whole number here. To loop over decimals, use a list in place of `range`."
    ),
    "'function' and|and 'function'": N_(
        "You used a function as a number. Call it, with its inputs in brackets."
    ),
    "cannot access local variable": N_(
        "Your function uses a name before it gives that name a value. Give it a value first. If "
        "a function has the same name, choose another name for your value."
    ),
}

cells: dict[str, str] = {}  # the lesson's code when its kernel started, by each cell's id
failed: dict[str, str] = {}  # the first line of each cell whose last run ended in an error


def load_ipython_extension(shell: InteractiveShell) -> None:
    with suppress(OSError, ValueError, LookupError):  # a console has no notebook
        notebook = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())
        for n, cell in enumerate(notebook["cells"]):
            if cell["cell_type"] == "code":
                cells[cell.get("id", n)] = "".join(cell["source"])
    code = "\n".join(cells.values())
    if re.search(r"\bml\.(exercise|progress|worksheet)\(", code):
        # What every lesson's first cell does, so that most cells work without it.
        shell.push({"ml": metricslab})
        set_language(next((c for c in languages() if f'set_language("{c}")' in code), "en"))
        shell.set_custom_exc((Exception,), _show_error)
        shell.events.register("post_run_cell", _show_unreadable)
        shell.events.register("post_run_cell", _carry_on)


def _show_error(
    shell: InteractiveShell, kind: type, error: Any, trace: Any, tb_offset: int | None = None
) -> None:
    """Show the learner's own lines, but none of a library's. A ValueError of ours says it all."""
    if cards := unrun(error):
        return display(*cards)
    frames = [frame for frame, _line in traceback.walk_tb(trace)]
    ours = [n for n, f in enumerate(frames) if Path(f.f_code.co_filename).is_relative_to(PACKAGE)]
    if ours and frames[-1].f_globals is not shell.user_ns:
        line = str(error) if isinstance(error, ValueError) else f"{kind.__name__}: {error}"
        error._render_traceback_ = lambda: [line]
        return shell.showtraceback((kind, error, trace))
    for _frame in range(max(ours, default=-1) + 1):  # on to their function, if we called one
        trace = trace.tb_next
    shell.showtraceback((kind, error, trace), tb_offset=tb_offset)
    if advice := slip(error):
        display(Card(_("What went wrong"), advice, "bad"))


def _show_unreadable(result: Any) -> None:
    """IPython passes only some syntax errors to _show_error, so advice on them is given here."""
    if isinstance(result.error_before_exec, SyntaxError):
        display(Card(_("What went wrong"), unreadable(result.error_before_exec), "bad"))


def unrun(error: Exception | None) -> list[Card]:
    """What to do, if the error is a missing name that a cell above the running one makes."""
    if not isinstance(error, NameError) or not (name := error.name):
        return []
    for cell, code in cells.items():
        if cell == _request().get("cellId"):
            break
        with suppress(SyntaxError, KeyError):
            if symtable.symtable(code, "cell", "exec").lookup(name).is_local():
                line = _(
                    "This cell needs {name!r} from a cell above. In the menu, choose "
                    "Run ▸ Run All Above Selected Cell, then run this cell again."
                ).format(name=name)
                if cell in failed:
                    line = _("First correct the error in the cell above that begins: {code}")
                    line = line.format(code=failed[cell])
                return [Card(_("Not run yet"), [Verbatim(line)])]
    return []


def _request() -> dict[str, Any]:
    """What JupyterLab sent with the running cell."""
    return get_ipython().parent_header["metadata"]


def slip(error: Exception) -> list[str]:
    """Advice only where the error itself shows that it is true."""
    if isinstance(error, NameError) and error.name:
        line = _("Python does not know `{name}`. Check the spelling. Text needs quotes around it.")
        return [line.format(name=error.name)]
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        line = _("There is no `.{name}` here. Check its letters, and what comes before the dot.")
        return [line.format(name=error.name)]
    if isinstance(error, ZeroDivisionError):
        return [_("Python cannot divide by zero. Check the bottom of the fraction.")]
    return _causes(str(error)) if isinstance(error, TypeError | UnboundLocalError) else []


def unreadable(error: SyntaxError) -> list[str]:
    """The same, for a cell that could not be run at all."""
    if found := re.search(r"invalid .*character .*U\+(\w+)", error.msg):
        typed = chr(int(found[1], 16))
        line = _("Line {n} has `{typed}`, which Python cannot read. Use an English keyboard.")
        advice = [line.format(n=error.lineno, typed=typed)]
        if typed in LOOKALIKES:
            advice.append(_("Type `{plain}` in its place.").format(plain=LOOKALIKES[typed]))
        return advice
    return [_("Python cannot read line {n}.").format(n=error.lineno), *_causes(error.msg)]


def _causes(message: str) -> list[str]:
    return [_(cause) for words, cause in CAUSES.items() if re.search(words, message)]


def _carry_on(result: Any) -> None:
    """Let Run All go on past an error, which would blank every later cell. The tally names it."""
    if result.info.cell_id == next(iter(cells)):  # the start of Run All
        failed.clear()
    for cell in [result.info.cell_id, *_request().get("deletedCells", [])]:
        failed.pop(cell, None)
    if isinstance(result.error_before_exec or result.error_in_exec, Exception):
        failed[result.info.cell_id] = result.info.raw_cell.strip().splitlines()[0]
        result.error_before_exec = result.error_in_exec = None
