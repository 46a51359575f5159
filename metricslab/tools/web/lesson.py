"""Run one lesson afresh, and turn what it shows into the parts of a page."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from metricslab.language import _
from metricslab.tools.web import prose
from metricslab.tools.web.page import PART, highlighted

KERNEL = "import metricslab as ml, metricslab.tools.web.kernel as _web; _web"
LONGEST = 120  # seconds for one cell
LEFT_OUT = {"remove-cell", "notebook-only"}
TAGS = ["remove-input", "hide-input", *sorted(LEFT_OUT)]
HIDING = re.compile(r"(?i)\W*(remove|hide|notebook)")  # a mistyped one would publish its cell


class Lesson:
    """A notebook, and the page that it becomes."""

    def __init__(self, path: Path, page: Path, language: str) -> None:
        self.path, self.folder, self.page, self.language = path, path.parent, page, language
        self.is_worksheet = False
        self.exercises: list[dict[str, Any]] = []  # each showing of one
        self.answers: list[str] = []  # the code of the cells that no tag can show
        try:
            cells = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4).cells
        except (ValueError, AttributeError, nbformat.ValidationError):
            raise ValueError(f"{path} is damaged. Repair it, or take out its link.") from None
        self.code = [cell for cell in cells if cell.cell_type == "code"]
        self.shown = {n: cell for n, cell in enumerate(cells, 1) if not _tags(cell) & LEFT_OUT}
        self.texts: dict[int, str] = {}  # each Markdown cell's HTML, by the cell's number
        definitions: list[str] = []
        for n, cell in self.shown.items():
            with self._naming(n):
                if unknown := [tag for tag in _tags(cell) - set(TAGS) if HIDING.match(tag)]:
                    raise ValueError(f"Its tag {unknown[0]!r} is not one of {', '.join(TAGS)}.")
                if cell.cell_type == "markdown" and "remove-input" not in _tags(cell):
                    self.texts[n] = prose.from_markdown(cell.source, definitions)
        whole = prose.parsed("".join(self.texts.values()))
        self.title = whole.h1.get_text() if whole.h1 else path.stem
        self.links = [prose.linked_file(link) for link in whole.select("a[href]")]

    def run(self, folder: Path) -> None:
        """Replace the saved outputs with new ones."""
        for cell in self.code:
            cell.outputs = []
        start = nbformat.v4.new_code_cell(f"{KERNEL}.start({self.language!r}, ml)")
        finish = nbformat.v4.new_code_cell(f"{KERNEL}.finish()")
        notebook = nbformat.v4.new_notebook()
        notebook.cells = [start, *self.code, finish]
        # With no folders to look in, the kernel is this Python's own.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        client = NotebookClient(
            notebook, manager, timeout=LONGEST, iopub_timeout=LONGEST, coalesce_streams=True
        )
        try:
            environment = os.environ | {"METRICSLAB_PROGRESS": "off"}
            client.execute(cwd=str(folder), env=environment, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            failure = prose.COLOURS.sub("", str(error)).strip()
        else:
            [found] = _sent(finish)
            self.language, self.answers, failure = found["language"], found["answers"], ""
        self.exercises = [p for cell in self.shown.values() for p in _sent(cell) if "key" in p]
        self.is_worksheet = any("worksheet" in part for cell in self.code for part in _sent(cell))
        if self.is_worksheet and self.page.stem == "index":
            raise ValueError(f"{self.path} calls ml.worksheet, so it cannot be the first page.")
        if failure and not self.is_worksheet:
            raise ValueError(f"{self.path} does not run, so nothing was written.\n{failure}")

    def parts(self, address: Callable[[str], Any], tally: str, total: str) -> Iterator[str]:
        """The HTML of each cell. `tally` and `total` stand in for ml.progress."""
        fold, in_fold = '<details class="python"><summary>' + _("In Python") + "</summary>", False
        # An exercise is asked once. Its last showing counts, as that may bring the code to finish.
        unasked = {part["key"]: part["html"] for part in self.exercises}
        for n, cell in self.shown.items():
            folded = "hide-input" in _tags(cell)
            if folded != in_fold and (in_fold or n in self.texts):  # only Markdown opens one
                yield "</details>" if in_fold else fold
                in_fold = folded
            if code := highlighted(self._code(cell)):
                yield f"{fold}{code}</details>" if folded and not in_fold else code
            answered = any("answered" in part for part in _sent(cell))
            with self._naming(n):
                yield prose.fitted(self.texts.get(n, ""), self.folder, address, cell)
                for output in cell.get("outputs", []):
                    part = output.get("data", {}).get(PART, {})
                    if "tally" in part:
                        yield tally if part["tally"] else total
                    elif part:
                        yield unasked.pop(part["key"], "") if "key" in part else part["html"]
                    elif not answered and (html := prose.from_output(output)):
                        html = prose.fitted(html, self.folder, address, cell)
                        yield f'<div class="output">{html}</div>'
        yield "</details>" if in_fold else ""

    def _code(self, cell: Any) -> str:
        removed = cell.cell_type != "code" or "remove-input" in _tags(cell)
        return "" if removed or cell.source.strip() in self.answers else cell.source.strip()

    @contextmanager
    def _naming(self, n: int) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise ValueError(f"{self.path}, cell {n} from the top: {error}") from None


def _tags(cell: Any) -> set[str]:
    tags = cell.metadata.get("tags", [])
    return {tags} if isinstance(tags, str) else set(tags)  # typed by hand, it may be no list


def _sent(cell: Any) -> list[dict[str, Any]]:
    return [out.data[PART] for out in cell.get("outputs", []) if PART in out.get("data", {})]
