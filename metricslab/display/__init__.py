"""How Confusion, Scores and the rest show in a notebook. The maths knows nothing of this."""

from importlib import import_module
from typing import Any


def register() -> None:
    """Tell the running IPython, if there is one, which table shows which class."""
    from IPython import get_ipython

    if shell := get_ipython():
        html = shell.display_formatter.formatters["text/html"]
        for module, name in [
            ("confusion", "Confusion"),
            ("scores", "Scores"),
            ("scores", "Curve"),
            ("per_class", "PerClass"),
        ]:
            html.for_type_by_name(f"metricslab.metrics.{module}", name, _as_html)


def _as_html(result: Any) -> str | None:
    return import_module("metricslab.display.tables").as_html(result)
