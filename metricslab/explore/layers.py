"""An explorer's panels as two layers: a backdrop, drawn once, and a moving layer over it."""

import html
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from matplotlib.lines import Line2D

from metricslab.language import get_language
from metricslab.plot.chart import for_now
from metricslab.plot.picture import FONTS, LEAST, MOST, NARROW, WIDE, Picture, image
from metricslab.plot.svg import Svg

Values = tuple[Any, ...]  # the slider's value, then the choice's if there is one
Move = Callable[..., None]  # takes the controls' values, and draws the moving layer
Draw = Callable[[Picture], Move]  # draws the backdrop

# A round handle with two arrows, which hangs from the top of a threshold line.
HANDLE = (
    '<g class="metricslab-handle" transform="translate({x:.1f} {y:.1f})">'
    '<circle cy="10" r="11" fill="#1769aa"/><path d="M-2 6v8l-6-4zM2 6v8l6-4z" fill="#fff"/></g>'
)

# Both layers hold the same panels in the same kind of box, so they wrap alike and stay in line.
STYLE = f"""
.metricslab-layers {{display: grid; container-type: inline-size; max-width: {MOST}px; width: 100%}}
.metricslab-layers > * {{grid-area: 1 / 1; min-width: 0; position: relative}}
.metricslab-panels {{display: flex; flex-wrap: wrap; align-items: center; justify-content: center;
  padding: 4px max(0px, 50% - 172px); border-radius: 8px; font-family: {FONTS}}}
.metricslab-panels[role=img] {{background: #fff}}
.metricslab-panels > svg {{width: 100%; height: auto}}
.metricslab-panels > .wide {{display: none}}
.metricslab-layers p {{font-size: 15px; line-height: 1.4; min-height: 5.6em; margin: 6px 0 0}}
@container (min-width: {LEAST}px) {{
  .metricslab-panels {{padding: 4px 0}}
  .metricslab-panels > .half {{width: 50%}}
  .metricslab-panels > .wide {{display: block}}
  .metricslab-panels > .narrow {{display: none}}
  .metricslab-layers p {{font-size: 16px; min-height: 2.8em}}
}}
"""


class Panel(NamedTuple):
    """Part of an explorer: what draws it, and the size of each form that it takes."""

    draw: Draw
    sizes: dict[str, tuple[int, float]]


def half(draw: Draw, height: float) -> Panel:
    """A narrow panel. Two sit side by side where there is room."""
    return Panel(draw, {"half": (NARROW, height)})


def full(draw: Draw, height: float, narrow_height: float | None = None) -> Panel:
    """A panel that takes the whole width, and so is drawn both wide and narrow."""
    return Panel(draw, {"wide": (WIDE, height), "narrow": (NARROW, narrow_height or height)})


class Drawing:
    """One form of one panel."""

    def __init__(self, draw: Draw, kind: str, width: int, height: float) -> None:
        self.kind, self.picture = kind, Picture(width, height)
        self.picture.patch.set_visible(False)
        self.move, self._svg = draw(self.picture), Svg(self.picture)
        self._backdrop = self._svg.elements([self.picture])
        self.line_places: dict[Values, float] = {}  # where each frame so far has its threshold line

    def still(self, values: Values) -> str:
        """Both layers in one."""
        elements, _line = self._moving(values)
        return self.picture.svg(self._backdrop + elements, self.kind)

    def frame(self, values: Values) -> str:
        """The moving layer, with a handle on its threshold line."""
        elements, line = self._moving(values)
        if line is not None:
            x, y = line.get_transform().transform(line.get_xydata()).max(axis=0)
            self.line_places[values] = x
            elements += HANDLE.format(x=x, y=self.picture.height - y)
        return self.picture.svg(elements, self.kind)

    def backdrop(self) -> str:
        """The layer that stays. It tells explorer.js where each frame has its line."""
        places = " ".join(f"{x:.1f}" for x in self.line_places.values())
        attributes = f' data-line-places="{places}"' if places else ""
        return self.picture.svg(self._backdrop, self.kind, attributes)

    def _moving(self, values: Values) -> tuple[str, Line2D | None]:
        with for_now(self.picture.axes) as drawn:
            self.move(*values)
            lines = [line for ax in self.picture.axes for line in ax.lines]
            threshold = next((line for line in lines if line.get_gid() == "threshold"), None)
            return self._svg.elements(drawn()), threshold


class Layers:
    """All of an explorer's panels."""

    def __init__(self, panels: Sequence[Panel]) -> None:
        self.panels = [
            [Drawing(panel.draw, kind, *size) for kind, size in panel.sizes.items()]
            for panel in panels
        ]
        self.drawings = [drawing for panel in self.panels for drawing in panel]

    def frame(self, values: Values) -> str:
        """The moving layer at these values, as HTML."""
        return _layer('aria-hidden="true"', [drawing.frame(values) for drawing in self.drawings])

    def backdrop(self, alt: str) -> str:
        """The backdrop of all the frames that have been drawn, as HTML."""
        attributes = f'role="img" aria-label="{html.escape(alt)}"'
        return _layer(attributes, [drawing.backdrop() for drawing in self.drawings])

    def images(self, values: Values, alt: str) -> str:
        """Both layers as images that wrap with no style sheet. The first one describes them all."""
        images = [
            image(
                [drawing.picture for drawing in panel],
                [drawing.still(values) for drawing in panel],
                alt if i == 0 else "",
                "" if len(panel) > 1 else f"width:50%;min-width:{LEAST // 2}px",
            )
            for i, panel in enumerate(self.panels)
        ]
        style = f"max-width:{MOST}px;background-color:#fff;text-align:center"
        return f'<div style="{style}">{"".join(images)}</div>'


def _layer(attributes: str, drawings: list[str]) -> str:
    content = "".join(drawings)
    return f'<div class="metricslab-panels" lang="{get_language()}" {attributes}>{content}</div>'
