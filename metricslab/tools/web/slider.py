"""An explorer on a web page: the notebook's own frames, behind the browser's own slider."""

from html import escape

from metricslab.explore.explorer import Explorer
from metricslab.explore.frames import SCRIPT, STYLE
from metricslab.language import _
from metricslab.tools.web.page import button, for_script

SHARED = f"<style>{STYLE}</style><script>{SCRIPT}</script>"  # a page needs these only once


def slider(explorer: Explorer, shared: str = SHARED) -> str:
    """HTML for the body of a `document`. With no script, and on paper, it is the first frame."""
    drawn = explorer.frames()
    name, start = escape(drawn.name), escape(drawn.labels[drawn.start])
    options = "".join(
        f'<label><input type="radio" name="row" value="{row}"{" checked" * (row == 0)}>'
        f"{escape(option)}</label>"
        for row, option in enumerate(drawn.options)
    )
    choice = options and f"<fieldset><legend>{escape(drawn.choice)}</legend>{options}</fieldset>"
    short = " short" if drawn.draggable else ""
    buttons = button("fill", _("Full screen")) + button("shrink", _("Leave full screen"))
    return (
        f'{shared}<form class="slider" autocomplete="off"><div class="stage">'
        f'<div class="controls{short}">{choice}<span>{name} <b>{start}</b></span>'
        f'<input type="range" name="stop" max="{len(drawn.labels) - 1}" value="{drawn.start}" '
        f'aria-label="{name}" aria-valuetext="{start}">{buttons}</div>'
        f'<div class="metricslab-layers"><div>{drawn.backdrop}</div>'
        f'<div aria-live="polite">{drawn.frames[0][drawn.start]}</div></div></div>'
        f"{for_script({'labels': drawn.labels, 'frames': drawn.frames})}</form>"
    )
