"""An explorer's frames behind ipywidgets, which are linked in the browser."""

import html
from pathlib import Path

import ipywidgets as widgets

from metricslab.display import live
from metricslab.explore.frames import SCRIPT, STYLE, Frames

CONTROLS_STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")
CONTROLS_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
# A widget's HTML runs no <script>, but it does run a handler.
LOADER = f'<style onload="{html.escape(SCRIPT + CONTROLS_SCRIPT)}">{STYLE}{CONTROLS_STYLE}</style>'


class Frame(widgets.HTML):
    """HTML with no layout or style widget, for which the browser would make a view at each move."""

    layout = style = None

    def close(self) -> None:
        """Keep it for another picture, since JupyterLab never frees a closed widget's content."""
        _spare.append(self)

    def __del__(self) -> None:
        """Unlike other widgets, it is not closed on its way out."""


_spare: list[Frame] = []


def show(still: str, frames: Frames) -> None:
    """Show the explorer as a cell's output, with the still behind it."""
    live.free_last_run()  # first, so that its frames can be used again
    live.show(still, frames.alt, *build(frames))


def build(frames: Frames) -> tuple[widgets.Box, list[widgets.Widget]]:
    """The box of controls and layers, and the links that make them work."""
    slider = widgets.SelectionSlider(
        description=frames.name,
        options=[(label, i) for i, label in enumerate(frames.labels)],
        index=frames.start,
    )
    if frames.draggable:
        slider.add_class("metricslab-short")
    if frames.options:  # a choice at each stop, so that a move of the slider follows one link
        buttons = widgets.ToggleButtons(description=frames.choice, options=frames.options)
        choices = zip(*frames.frames, strict=True)
        stops = [widgets.Stack([*map(_frame, each)], selected_index=0) for each in choices]
        links = [widgets.jsdlink((buttons, "index"), (stop, "selected_index")) for stop in stops]
        controls = [buttons, slider]
    else:
        stops, links, controls = [*map(_frame, frames.frames[0])], [], [slider]
    moving = widgets.Stack(stops, selected_index=frames.start)
    links.append(widgets.jsdlink((slider, "index"), (moving, "selected_index")))
    backdrop = _frame(LOADER + frames.backdrop)
    layers = widgets.GridBox([backdrop, moving]).add_class("metricslab-layers")
    return widgets.VBox([*controls, layers]).add_class("metricslab-explorer"), links


def _frame(content: str) -> Frame:
    frame = _spare.pop() if _spare else Frame()
    frame.value = content
    return frame
