"""The one mechanism that makes a picture live.

A picture is two layers. The still one is drawn once. With one slider, the moving layer is drawn
ahead for every stop and the browser flips between them without asking Python. With several
sliders there are too many combinations, so Python redraws the moving layer alone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure

from metricslab.display.words import text
from metricslab.language import _
from metricslab.plot.picture import WIDTH, Picture

Move = Callable[..., str]  # takes each slider's value, draws the moving layer, returns a sentence

# An explorer is two outputs: a still, and the widget after it. A saved widget is dead once its
# kernel has gone, so these rules show the widget while it lives and the still when it does not.
STYLE = """<style>
.jp-OutputArea-child:has(.metricslab-still):has(+ * .metricslab-live),
.jp-OutputArea-child:has(.metricslab-still) + :not(:has(.metricslab-live)) {display: none}
.metricslab-live {grid-template-columns: minmax(0, 880px)}
.metricslab-live > * + * {grid-area: 2 / 1; contain: content}
.metricslab-live .widget-html {width: 100%; margin: 0}
.metricslab-live .widget-slider :is(.widget-label, .widget-readout) {font-size: 16px}
.metricslab-live .widget-readout {flex: 0 0 110px; font-weight: bold}
.metricslab-live .widget-slider .noUi-handle {background: var(--jp-brand-color1)}
.metricslab-live .noUi-handle:focus {outline: 2px solid; outline-offset: 2px}
</style>"""


@dataclass(frozen=True)
class Slider:
    """What a slider is called, the values that it stops at, and how each is written."""

    name: str
    stops: Sequence[Any]
    start: Any
    written: Callable[[Any], str] = str


class Explorer:
    """Sliders over a picture. As the last line of a cell, or passed to display(), it goes live."""

    def __init__(
        self, alt: str, height: int, draw: Callable[[Figure], Move], *sliders: Slider
    ) -> None:
        """`draw` draws the still layer on a figure, and returns what draws the rest."""
        self.alt, self.height, self.draw, self.sliders = alt, height, draw, sliders

    def __repr__(self) -> str:
        return self.alt

    def _ipython_display_(self) -> None:
        layers = Layers(self)
        setting = ", ".join(f"{s.name} = {s.written(s.start)}" for s in self.sliders)
        hint = _("{setting}. Run this cell to move it.").format(setting=setting)
        still = f'<div class="metricslab-still"><p><i>{text(hint)}</i></p>{layers.whole()}</div>'
        display({"text/html": STYLE + still, "text/plain": self.alt}, raw=True)
        live = layers.widget()
        view = {"version_major": 2, "version_minor": 0, "model_id": live.model_id}
        display({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True)
        _replace_last_run(layers)


class _Layer(widgets.HTML):
    """HTML with no layout or style widget, for which the browser would make a view at each move."""

    layout = style = None


class Layers:
    """An explorer's still layer, drawn, and its moving layer on demand."""

    def __init__(self, explorer: Explorer) -> None:
        self.sliders = explorer.sliders
        self.picture = Picture(WIDTH, explorer.height, explorer.alt)
        self._move = explorer.draw(self.picture)
        self._still = self.picture.svg.elements([self.picture])
        self._keep = {artist for ax in self.picture.axes for artist in ax.get_children()}
        self._widgets: list[widgets.Widget] = []

    def moving(self, *values: Any) -> tuple[str, str]:
        """The moving layer's SVG elements at these values, and the sentence that goes with them."""
        sentence = self._move(*values)
        added = [a for ax in self.picture.axes for a in ax.get_children() if a not in self._keep]
        elements = self.picture.svg.elements(sorted(added, key=lambda artist: artist.get_zorder()))
        for artist in added:
            artist.remove()
        return elements, sentence

    def whole(self) -> str:
        """Both layers as one still picture, with the sliders where they start."""
        elements, sentence = self.moving(*(slider.start for slider in self.sliders))
        return self.picture.as_html(self._still + elements) + _paragraph(sentence)

    def frame(self, *values: Any) -> str:
        """The moving layer as HTML, to lie over the still layer."""
        elements, sentence = self.moving(*values)
        return self.picture.svg.document(elements) + _paragraph(sentence)

    def widget(self) -> widgets.Widget:
        """The sliders above the two layers, which share one grid cell."""
        controls = [self._control(slider) for slider in self.sliders]
        still = _Layer(self.picture.as_html(self._still))
        if len(controls) == 1:
            frames = [_Layer(self.frame(stop)) for stop in self.sliders[0].stops]
            moving = widgets.Stack(frames, selected_index=controls[0].index)
            link = widgets.jsdlink((controls[0], "index"), (moving, "selected_index"))
            self._widgets += [link, *frames]
        else:
            moving = _Layer(self.frame(*(control.value for control in controls)))

            def redraw(change: Any) -> None:
                moving.value = self.frame(*(control.value for control in controls))

            for control in controls:
                control.observe(redraw, "value")
        columns = f"repeat({min(2, len(controls))}, minmax(0, 1fr))"
        panel = widgets.GridBox(controls, layout={"grid_template_columns": columns})
        whole = widgets.GridBox([panel, still, moving], _dom_classes=["metricslab-live"])
        self._widgets += [whole, panel, still, moving, *controls]
        return whole

    def close(self) -> None:
        """Free the widgets. Each one's layout and style is a widget too."""
        for widget in self._widgets:
            if isinstance(widget, _Layer):
                widget.value = ""  # JupyterLab holds on to a closed widget's last state
            for part in (widget, getattr(widget, "layout", None), getattr(widget, "style", None)):
                if part is not None:
                    part.close()

    @staticmethod
    def _control(slider: Slider) -> widgets.SelectionSlider:
        return widgets.SelectionSlider(
            description=slider.name,
            options=[(slider.written(stop), stop) for stop in slider.stops],
            index=list(slider.stops).index(slider.start),
            layout={"width": "auto", "margin": "4px 0"},
            style={"description_width": "initial"},
        )


def _paragraph(sentence: str) -> str:
    # Room for two lines, so that the page does not jump as the sentence changes length.
    style = f"font-size:16px;line-height:1.4;min-height:2.8em;margin:6px 0 0;max-width:{WIDTH}px"
    return f'<p role="status" style="{style}">{text(sentence)}</p>'


_runs: dict[str, tuple[str, list[Layers]]] = {}  # for each cell, its last run and what that showed


def _replace_last_run(layers: Layers) -> None:
    """Close the widgets of this cell's last run, which nothing else would ever free."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        last_run, shown = _runs.get(cell, (run, []))
        while shown and last_run != run:
            shown.pop().close()
        _runs[cell] = (run, [*shown, layers])
