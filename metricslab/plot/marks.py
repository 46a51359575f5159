"""The few marks that every picture is made of. Sizes and shifts are in pixels of a web page.

They add artists directly: ax.plot and its kin would rescale the axes each time, at several times
the cost, and a slider draws some thousand marks.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation

from metricslab.display.outcomes import OUTCOMES
from metricslab.plot.svg import Svg
from metricslab.plot.text import SMALLEST, cut, text_width, widest

DPI = 96  # a web page's pixels to the inch
POINTS = 72 / DPI  # matplotlib's points to the pixel

INK, GREY, FADED, FAINT = "#1f2430", "#596273", "#b9c0cb", "#e2e5eb"
ACCENT = "#4b3bb5"  # for a metric or a curve, so that it is not mistaken for an outcome
SERIES = [(ACCENT, "-"), ("#96690a", "--"), ("#12808f", ":"), (INK, "-."), ("#b03030", (0, (6, 4)))]


class Label(Text):
    """Text that is hidden while the point that it belongs to is out of view."""

    def get_visible(self) -> bool:
        (x, y), ax = self.get_position(), self.axes
        assert isinstance(ax, Axes)
        (left, right), (low, high) = ax.get_xbound(), ax.get_ybound()
        return left <= x <= right and low <= y <= high and super().get_visible()

    def draw(self, renderer: Any) -> None:
        if not isinstance(renderer, Svg):
            super().draw(renderer)
        elif self.get_text() and self.get_visible():  # the browser lays it out, so we need not
            x, y = self.get_transform().transform(self.get_position())
            look = self.get_fontproperties(), self.get_rotation(), self.get_horizontalalignment()
            renderer.write(
                x, renderer.height - y, self.get_text(), *look, to_rgba(self.get_color())
            )


def size_of(ax: Axes) -> tuple[float, float]:
    """The width and height of the axes."""
    return tuple(np.multiply(ax.bbox.size, DPI / ax.figure.dpi))


def margins(ax: Axes) -> tuple[float, float, float, float]:
    """The room between the axes and the figure's edge: left, below, right and above."""
    return tuple(abs(np.subtract(ax.bbox.extents, ax.figure.bbox.extents)) * DPI / ax.figure.dpi)


def blank(ax: Axes, xlim: Any = (0, 1), ylim: Any = (0, 1)) -> None:
    """Fix the limits, and hide the frame and the ticks."""
    ax.set(xlim=xlim, ylim=ylim, frame_on=False, xticks=[], yticks=[])
    ax.tick_params(length=0)


def label(
    ax: Axes,
    x: float,
    y: float,
    text: str,
    align: Any = "center",
    size: float = 13,
    colour: str = INK,
    shift: tuple[float, float] = (0, 0),
    fit: float = np.inf,
    **style: Any,
) -> None:
    """One line of text beside (x, y), shifted by so many pixels, and no wider than `fit`."""
    text = cut(text, fit)
    boldness = 1.12 if "weight" in style else 1
    size = max(SMALLEST, min(size, fit / (text_width(text, boldness) or 1)))
    to_baseline = (0.35 * size, 0) if "rotation" in style else (0, -0.35 * size)
    across, up = np.add(shift, to_baseline) / DPI
    moved = ax.transData + ScaledTranslation(across, up, ax.figure.dpi_scale_trans)
    style |= {"transform": moved, "clip_on": False}
    style |= {"color": colour, "horizontalalignment": align, "size": size * POINTS}
    ax.add_artist(Label(x, y, text, rotation_mode="anchor", parse_math=False, **style))


def label_row(ax: Axes, places: Any, texts: Sequence[str], above: bool, room: float) -> float:
    """Labels along the top or bottom edge. Returns how much of the room there they took."""
    bottom, top = ax.get_ylim()
    y, away = (top, 1) if above else (bottom, -1)
    gap = (
        np.diff(np.asarray(places, dtype=float)).min(initial=np.inf)
        / np.ptp(ax.get_xlim())
        * size_of(ax)[0]
    )
    if widest(texts) + 3 > gap >= SMALLEST and widest(texts) + 6 <= room + 1:
        for x, text in zip(places, texts, strict=True):
            end = "left" if above else "right"
            label(ax, x, y, text, end, SMALLEST, GREY, (0, 6 * away), rotation=90)
        return widest(texts) + 6
    # Where even upright labels would touch, write every second or third.
    every = math.ceil((widest(texts) + 3) / gap) or 1
    size = min(13, (gap * every - 8) / (widest(texts, 1) or 1))
    for x, text in list(zip(places, texts, strict=True))[::every]:
        overhang = max(0, text_width(text, size) / 2 + 2 - room_beside(ax, x)[1])
        label(ax, x, y, text, size=size, colour=GREY, shift=(-overhang, 12 * away))
    return 20 if texts else 0


def room_beside(ax: Axes, x: float) -> tuple[float, float]:
    """How far it is from x to the figure's left edge, and to its right edge."""
    (low, high), (left, _below, right, _above) = ax.get_xlim(), margins(ax)
    share, width = (x - low) / (high - low), size_of(ax)[0]
    return left + share * width, right + (1 - share) * width


def title(ax: Axes, text: str) -> None:
    """A heading above the axes."""
    x, top = sum(ax.get_xlim()) / 2, ax.get_ylim()[1]
    fit = min(size_of(ax)[0] + 130, 2 * min(room_beside(ax, x)) - 4)
    label(ax, x, top, text, size=14, shift=(0, 13), fit=fit, weight="bold")


def line(ax: Axes, x: Any, y: Any, colour: Any = INK, width: float = 2, **style: Any) -> None:
    """A line through the points. NaN leaves a gap."""
    ax.add_artist(Line2D(x, y, color=colour, linewidth=width * POINTS, **style))


def area(ax: Axes, x: Any, y: Any, colour: str, strength: float = 1) -> None:
    """A filled shape with these corners."""
    ax.add_artist(Polygon(np.column_stack([x, y]), facecolor=(colour, strength), linewidth=0))


def box(ax: Axes, x: Sequence[float], y: Sequence[float], colour: str, strength: float = 1) -> None:
    """A filled rectangle from x[0] to x[1] and from y[0] to y[1]."""
    area(ax, [x[0], x[1], x[1], x[0]], [y[0], y[0], y[1], y[1]], colour, strength)


def outline(ax: Axes, x: Sequence[float], y: Sequence[float], colour: str, width: float) -> None:
    """The edge of such a rectangle."""
    across, up = [x[0], x[1], x[1], x[0], x[0], x[1]], [y[0], y[0], y[1], y[1], y[0], y[0]]
    line(ax, across, up, colour, width)


def points(ax: Axes, x: Any, y: Any, colour: str, marker: str, size: float, **style: Any) -> None:
    """A marker at each point, with no line between."""
    line(ax, x, y, colour, linestyle="none", marker=marker, markersize=size * POINTS, **style)


def dot(ax: Axes, x: float, y: float, colour: str = INK, marker: str = "o") -> None:
    """The point that the slider is at."""
    points(ax, [x], [y], colour, marker, 12, markeredgecolor="white", zorder=4, gid="dot")


def outcomes(ax: Axes, x: Any, y: Any, key: str, size: float, colour: str = "") -> None:
    """Cases with the outcome `key`, each in that outcome's colour and shape."""
    outcome = OUTCOMES[key]
    colour = colour or outcome.colour
    marker, size = ("^", size) if outcome.positive else ("s", 0.85 * size)
    face, edge = colour if outcome.flagged else "white", max(0.8, size / 9) * POINTS
    points(ax, x, y, colour, marker, size, markerfacecolor=face, markeredgewidth=edge, gid=key)
