"""A figure that shows itself in a notebook, with no pyplot and no global settings."""

import base64
import html

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from metricslab.plot.svg import Svg

WIDTH = 880  # fits a 1280-pixel screen beside JupyterLab's file browser


class Picture(Figure):
    """A matplotlib Figure measured in pixels, with a description for those who cannot see it."""

    def __init__(self, width: int, height: int, alt: str) -> None:
        # White in the dark theme too, so that one palette serves both.
        super().__init__(figsize=(width / 72, height / 72), dpi=72, facecolor="white")
        self.alt = alt
        self.svg = Svg(width, height)

    def as_html(self, elements: str | None = None, alt: str | None = None) -> str:
        """An <img>: the one form that keeps its picture and alt text in an untrusted notebook."""
        document = self.svg.document(self.svg.elements([self]) if elements is None else elements)
        source = base64.b64encode(document.encode()).decode()
        return (
            f'<img alt="{html.escape(alt or self.alt)}" width="{self.svg.width}" '
            'style="display:block;max-width:100%;margin:0" '
            f'src="data:image/svg+xml;base64,{source}">'
        )

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/html": self.as_html(), "text/plain": self.alt}, raw=True)


def panel(figure: Figure, left: float, top: float, width: float, height: float) -> Axes:
    """Axes at a fixed place, in pixels from the top left. Nothing shifts as a slider moves."""
    across, down = figure.get_size_inches() * 72
    return figure.add_axes(
        (left / across, 1 - (top + height) / down, width / across, height / down)
    )
