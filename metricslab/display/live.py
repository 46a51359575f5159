"""Show a widget so that it leaves something readable behind.

A saved widget is dead once its kernel has gone. So a cell gets two outputs: a still, which is plain
HTML, and then the widget. The page shows the widget while it has one, and otherwise the still.
"""

import asyncio
from collections.abc import Iterable
from functools import cache
from typing import Any

from IPython import get_ipython
from IPython.display import DisplayHandle, display

# A front end wraps each output in two boxes (JupyterLab) or three (VS Code), with "output" in the
# outermost one's class. Each :has() names its box: one for any box at all slows a slider.
# The last two keep the page from scrolling at the swap, and the layout from shifting at a restart.
HOLDS_STILL = "[class*=output i]:has(> * > .metricslab-still, > * > * > .metricslab-still)"
STYLE = f"""<style>
{HOLDS_STILL}:has(+ * .metricslab-live),
{HOLDS_STILL} + [class*=output i]:not(:has(.metricslab-live, .metricslab-still)) {{display: none}}
.jp-WindowedPanel-outer:has(.metricslab-still) {{overflow-anchor: none}}
.metricslab-live.jupyter-widgets-disconnected::before,
.metricslab-live .jupyter-widgets-disconnected::before {{display: none}}
</style>"""

# For each cell's id: the request that last ran it, and the widgets that it showed.
_runs: dict[str, tuple[str, list[Any]]] = {}


class Still:
    """The output that is saved with the notebook."""

    def __init__(self, html: str, plain: str) -> None:
        self._handle = DisplayHandle()
        self._handle.display(_output(html, plain), raw=True)

    def update(self, html: str, plain: str) -> None:
        """Replace it. This works from a widget's callback too."""
        self._handle.update(_output(html, plain), raw=True)


def show(html: str, plain: str, widget: Any, also: Iterable[Any] = ()) -> Still:
    """Show the still, as HTML and as plain text, and the widget.

    When the cell shows its next run's widgets, this one is closed with all that it holds, and so is
    everything in `also`: links, and widgets that are not among its children at the time.
    """
    if kernel := getattr(get_ipython(), "kernel", None):
        _keep_callbacks_on_main_thread(kernel)
    free_last_run().extend([*also, widget])
    widget.add_class("metricslab-live")
    still = Still(html, plain)
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    output = {"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}
    display(output, raw=True)
    return still


def _output(html: str, plain: str) -> dict[str, str]:
    return {"text/html": f'{STYLE}<div class="metricslab-still">{html}</div>', "text/plain": plain}


@cache  # once for each kernel
def _keep_callbacks_on_main_thread(kernel: Any) -> None:
    """ipykernel 7 can run a widget's callback on a "subshell" thread, in the middle of a cell.

    Neither matplotlib nor the choice of language is thread-safe, so it waits for the cell instead.
    """
    handle = kernel.shell_handlers["comm_msg"]

    async def run(*request: Any) -> None:
        handle(*request)

    async def route(stream: Any, sender: Any, message: dict[str, Any]) -> None:
        callback = run(stream, sender, message)
        if message["header"].get("subshell_id"):
            main_loop = kernel.io_loop.asyncio_loop
            await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(callback, main_loop))
        else:
            await callback

    kernel.shell_handlers["comm_msg"] = route


def free_last_run() -> list[Any]:
    """Close what the running cell showed last time, as nothing else would. Gives this run's."""
    request = getattr(get_ipython(), "parent_header", {})  # only a kernel has requests
    if not (cell := request.get("metadata", {}).get("cellId")):
        return []
    last_run, shown = _runs.get(cell, ("", []))
    if last_run != request["header"]["msg_id"]:
        for widget in shown:
            _close(widget)
        _runs[cell] = (request["header"]["msg_id"], [])
    return _runs[cell][1]


def _close(widget: Any) -> None:
    """A widget's children, layout and style are widgets too."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    widget.close()
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        _close(part)
