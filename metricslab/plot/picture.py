"""A figure that shows itself in a notebook, with no pyplot and no global settings.

Pictures come in two widths, and are scaled a little to suit the page. A narrow one fits a phone,
and two of them make a wide one. A wide one has a narrow form too, for where there is no room.
"""

import base64
import html
from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

from metricslab.language import get_language
from metricslab.plot.chart import Chart
from metricslab.plot.marks import DPI
from metricslab.plot.svg import Svg

NARROW, WIDE = 330, 660
LEAST, MOST = 610, 800  # how many pixels of the page a wide picture may take
FONTS = "Helvetica,Arial,'Liberation Sans',sans-serif"


class Picture(Figure):
    """A matplotlib Figure measured in pixels, with a description for those who cannot see it."""

    def __init__(self, width: int, height: float, alt: str = "") -> None:
        super().__init__(figsize=(width / DPI, round(height) / DPI), dpi=DPI)
        self.set_layout_engine("none")
        self.patch.set(facecolor="white", linewidth=0)  # in the dark theme too: one palette serves
        self.width, self.height, self.alt = width, round(height), alt
        self.narrow: Picture | None = None

    def chart(self, left: float, top: float, width: float, height: float) -> Chart:
        """Axes at a fixed place, in pixels from the top left. Nothing shifts as a slider moves."""
        across, down = self.width, self.height
        place = (left / across, 1 - (top + height) / down, width / across, height / down)
        return self.add_axes(Chart(self, place))  # type: ignore[return-value]

    def svg(self, elements: str | None = None, kind: str = "", attributes: str = "") -> str:
        """The picture, or these elements in its place, as SVG that scales to the room it has."""
        elements = Svg(self).elements([self]) if elements is None else elements
        width, height = np.round(self.bbox.size)
        size = f'viewBox="0 0 {width:g} {height:g}" preserveAspectRatio="xMidYMin"'
        return f'<svg class="{kind}" {size} stroke-linejoin="round"{attributes}>{elements}</svg>'

    def as_html(self, alt: str | None = None) -> str:
        """The picture as one <img>, which needs nothing else."""
        if self.narrow is None:
            return image([self], [self.svg()], alt or self.alt)
        drawings = [self.svg(kind="wide"), self.narrow.svg(kind="narrow")]
        return image([self, self.narrow], drawings, alt or self.alt)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/html": self.as_html(), "text/plain": self.alt}, raw=True)


@dataclass(repr=False)
class Html:
    """What shows itself like a Picture, but is no matplotlib Figure."""

    html: str
    alt: str

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return self.alt


def image(pictures: list[Picture], drawings: list[str], alt: str, style: str = "") -> str:
    """An <img> of a picture, or of its wide and narrow forms. It chooses between them by its width.

    No other form keeps its picture and alt text in an untrusted notebook, which drops style sheets.
    """
    width, height = np.multiply(pictures[0].bbox.size, MOST / WIDE)
    if len(pictures) == 1:
        view, size = f'viewBox="0 0 {width:.0f} {height:.0f}" ', f'width="{width:.0f}"'
    else:
        height = max(height, pictures[1].height)
        view, size = "", f'width="{width:.0f}" height="{height:.0f}"'
        style = f"height:{height:.0f}px;{style}"
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {view}font-family="{FONTS}" '
        f'lang="{get_language()}" style="background:#fff"><style>.narrow{{display:none}}'
        f"@media (max-width:{LEAST - 1}px){{.wide{{display:none}}.narrow{{display:inline}}}}"
        f"</style>{''.join(drawings)}</svg>"
    )
    source = base64.b64encode(document.encode()).decode()
    return (
        f'<img alt="{html.escape(alt)}" {size} '
        f'style="max-width:100%;margin:0;vertical-align:middle;{style}" '
        f'src="data:image/svg+xml;base64,{source}">'
    )
