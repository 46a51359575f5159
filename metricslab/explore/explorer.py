"""The one mechanism that makes a picture live.

An explorer has one slider, and a frame is drawn ahead for each of its stops. The browser flips
through them without asking Python, so a slow link costs nothing, and nor does a lost kernel.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from metricslab.display.markup import text
from metricslab.explore.frames import Frames
from metricslab.explore.layers import Layers, Panel, Values
from metricslab.language import _
from metricslab.plot.picture import Html


class Slider(NamedTuple):
    """What a slider is called, the values that it stops at, and how each is written."""

    name: str
    stops: Sequence[Any]
    start: Any
    written: Callable[[Any], str] = str


class Choice(NamedTuple):
    """Buttons that choose what the slider moves, by their labels. The first starts pressed."""

    name: str
    options: dict[str, Any]


@dataclass(repr=False, eq=False)
class Explorer:
    """A slider over a picture. As the last line of a cell, or passed to display(), it goes live."""

    alt: str
    slider: Slider
    panels: Sequence[Panel]
    sentence: Callable[..., str]  # takes the slider's value, then the choice's, as the panels do
    choice: Choice | None = None

    def __repr__(self) -> str:
        return self.alt

    def frames(self) -> Frames:
        """Draw everything that the controls can show."""
        name, stops, start, written = self.slider
        choice, options = self.choice or ("", {})
        rows = [[self._frame(stop, *chosen) for stop in stops] for chosen in self._choices()]
        return Frames(
            alt=self.alt,
            name=name,
            labels=[written(stop) for stop in stops],
            start=list(stops).index(start),
            choice=choice,
            options=list(options),
            backdrop=self.layers.backdrop(self.alt),
            frames=rows,
            draggable=any(drawing.line_places for drawing in self.layers.drawings),
        )

    def picture(self, panel: int = -1) -> Html:
        """One panel at the slider's start, as a still picture: by default the last.

        >>> curve = ml.explore.sweep(ml.datasets.inbox(), start=0.02).picture()
        """
        return Html(Layers([self.panels[panel]]).images(self._start(), self.alt), self.alt)

    def still(self) -> str:
        """The start, as HTML that needs nothing else."""
        values = self._start()
        return f"{self.layers.images(values, self.alt)}<p>{text(self.sentence(*values))}</p>"

    @cached_property
    def layers(self) -> Layers:
        return Layers(self.panels)

    def _start(self) -> Values:
        return (self.slider.start, *self._choices()[0])

    def _choices(self) -> list[Values]:
        return [(value,) for value in self.choice.options.values()] if self.choice else [()]

    def _frame(self, *values: Any) -> str:
        return f"{self.layers.frame(values)}<p>{text(self.sentence(*values))}</p>"

    def _ipython_display_(self) -> None:
        from metricslab.explore.controls import show  # a web page needs no ipywidgets

        setting = f"{self.slider.name} = {self.slider.written(self.slider.start)}"
        hint = _("{setting}. Run this cell to move it.").format(setting=setting)
        show(f"<p>{text(hint)}</p>{self.still()}", self.frames())
        del self.layers  # IPython keeps each cell's result, so let go of the figures
