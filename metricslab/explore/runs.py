"""Free what a cell's last run showed when the cell runs again, as nothing else ever would."""

from typing import Any, NamedTuple

from IPython import get_ipython


class Run(NamedTuple):
    request: str
    number: int  # as in Out[number]
    shown: list[Any]  # each has close()


_last: dict[str, Run] = {}  # by the cell's id


def kernel() -> Any:
    """The running Jupyter kernel, or None."""
    return getattr(get_ipython(), "kernel", None)


def shown_by_this_run() -> list[Any]:
    """Whatever is added to this list is closed when the running cell is run again."""
    request = kernel().get_parent() if kernel() else {}
    if not (cell := request.get("metadata", {}).get("cellId")):
        return []
    run = Run(request["header"]["msg_id"], kernel().shell.displayhook.prompt_count, [])
    last = _last.setdefault(cell, run)
    if last.request != run.request:
        for live in last.shown:
            live.close()
        _forget_result(last.number)
        _last[cell] = run
    return _last[cell].shown


def _forget_result(number: int) -> None:
    """IPython keeps every cell's result, and an explorer or report may hold a million scores."""
    shell = kernel().shell
    results = shell.history_manager.output_hist
    if type(results.get(number)).__module__.startswith(
        ("metricslab.explore", "metricslab.reports")
    ):
        del results[number]
        for names in (shell.user_ns, shell.user_ns_hidden):
            names.pop(f"_{number}", None)
