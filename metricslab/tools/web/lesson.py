"""Run one lesson afresh, and turn what it shows into the parts of a page."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat
from bs4 import BeautifulSoup
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from metricslab.language import _
from metricslab.tools.web.code import highlighted
from metricslab.tools.web.page import OURS
from metricslab.tools.web.prose import NOTEBOOK_ONLY, fitted, from_markdown, from_output

WIDGET = "application/vnd.jupyter.widget-view+json"
KERNEL = "__import__('importlib').import_module('metricslab.tools.web.kernel')"
LONGEST = 120  # seconds for one cell


@dataclass
class Lesson:
    """A notebook, and the page that it becomes."""

    path: Path
    page: Path  # within the site
    language: str
    cells: list[Any]
    code: dict[str, str] = field(default_factory=dict)  # each cell's source: what is shown of it

    @property
    def is_worksheet(self) -> bool:
        """Go by the code, since a hand-in may have any name."""
        return any(
            c.cell_type == "code" and re.search(r"\bworksheet\(", c.source) for c in self.cells
        )

    @cached_property
    def title(self) -> str:
        heading = BeautifulSoup(from_markdown(self._prose()), "html.parser").h1
        return heading.get_text() if heading else self.path.stem

    @property
    def exercises(self) -> dict[str, Any]:
        """By name. Of two showings the later wins, as it may bring the code to finish."""
        sent = (part for cell in self._on_the_web() for part in _sent(cell))
        return {part["exercise"]: part for part in sent if "exercise" in part}

    @property
    def core(self) -> dict[str, str]:
        """The titles of the core exercises that the page can check, by name."""
        return {name: part["title"] for name, part in self.exercises.items() if part["counts"]}

    def run(self, folder: Path) -> None:
        """Replace the saved outputs with new ones."""
        cells = [cell for cell in self.cells if cell.cell_type == "code"]
        for cell in cells:
            cell.outputs = []
        if not cells:
            return
        sources = [cell.source for cell in self._on_the_web() if cell.cell_type == "code"]
        mentioned = re.findall(r"\w+", " ".join(re.findall("`+([^`]+)`+", self._prose())))
        start = nbformat.v4.new_code_cell(
            f"import metricslab as ml; {KERNEL}.start({self.language!r})"
        )
        finish = nbformat.v4.new_code_cell(f"{KERNEL}.finish({sources!r}, {mentioned!r})")
        # With no folders to look in, the kernel is this Python's own.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        notebook = nbformat.v4.new_notebook()
        notebook.cells = [start, *cells, finish]
        client = NotebookClient(
            notebook, manager, timeout=LONGEST, iopub_timeout=LONGEST, coalesce_streams=True
        )
        try:
            environment = os.environ | {"METRICSLAB_PROGRESS": "off"}
            client.execute(cwd=str(folder), env=environment, cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            why = re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip()
            raise ValueError(f"{self.path} does not run, so nothing was written.\n{why}") from None
        [found] = _sent(finish)
        self.language, self.code = found["language"], dict(zip(sources, found["code"], strict=True))

    def parts(self, pages: Mapping[Path, str], tally: str, contents: str) -> Iterator[str]:
        """The HTML of each cell. `tally` and `contents` stand in for ml.progress."""
        unasked = self.exercises
        for cell in self._on_the_web():
            if cell.cell_type == "markdown":
                yield fitted(from_markdown(cell.source), self.path, pages, cell.get("attachments"))
                continue
            answered = any("answered" in part for part in _sent(cell))
            yield highlighted(self.code[cell.source])
            for output in cell.outputs:
                part = output.get("data", {}).get(OURS, {})
                if "exercise" in part:
                    yield unasked.pop(part["exercise"], {"html": ""})["html"]
                elif "tally" in part:
                    yield tally if part["tally"] else contents
                elif part:
                    yield part["html"]
                elif WIDGET in output.get("data", {}):
                    yield from_markdown(_("*This part works only in the notebook.*"))
                elif not answered and (html := from_output(output, _("What the code draws"))):
                    yield f'<div class="output">{fitted(html, self.path, pages)}</div>'

    def _on_the_web(self) -> list[Any]:
        cells = (cell for cell in self.cells if cell.cell_type != "raw")
        return [cell for cell in cells if NOTEBOOK_ONLY not in cell.metadata.get("tags", [])]

    def _prose(self) -> str:
        return "\n\n".join(c.source for c in self._on_the_web() if c.cell_type == "markdown")


def read_cells(path: Path) -> list[Any]:
    """A notebook's cells, but for the empty ones."""
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        return [cell for cell in notebook.cells if cell.source.strip()]
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is damaged. Repair it, or move it out of the folder.") from None


def _sent(cell: Any) -> list[dict[str, Any]]:
    return [out.data[OURS] for out in cell.get("outputs", []) if OURS in out.get("data", {})]
