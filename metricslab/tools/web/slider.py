"""An explorer on a web page: the notebook's own frames, behind the browser's own slider."""

from html import escape

from metricslab.explore.explorer import SCRIPT, STYLE, Explorer
from metricslab.language import _
from metricslab.tools.web.page import button, for_script

SHARED = f"<style>{STYLE}</style><script>{SCRIPT}</script>"  # a page needs these only once


def slider(explorer: Explorer, shared: str = SHARED) -> str:
    """HTML for the body of a `document`. With no script, and on paper, it is the first frame."""
    f = explorer.frames()
    name, start = escape(f.name), escape(f.labels[f.start])
    options = "".join(
        f'<label><input type="radio" name="row" value="{row}"{" checked" * (row == 0)}>'
        f"{escape(option)}</label>"
        for row, option in enumerate(f.options)
    )
    choice = options and f"<fieldset><legend>{escape(f.choice)}</legend>{options}</fieldset>"
    short = " short" if f.draggable else ""
    buttons = button("fill", _("Full screen")) + button("shrink", _("Leave full screen"))
    return (
        f'{shared}<form class="slider" autocomplete="off"><div class="stage">'
        f'<div class="controls{short}">{choice}<span>{name} <b>{start}</b></span>'
        f'<input type="range" name="stop" max="{len(f.labels) - 1}" value="{f.start}" '
        f'aria-label="{name}" aria-valuetext="{start}">{buttons}</div>'
        f'<div class="metricslab-layers"><div>{f.backdrop}</div>'
        f'<div aria-live="polite">{f.frames[0][f.start]}</div></div></div>'
        f"{for_script({'labels': f.labels, 'frames': f.frames})}</form>"
    )
