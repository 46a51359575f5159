"""A matplotlib renderer that writes small, repeatable SVG and leaves the text to the browser.

Matplotlib's own SVG renderer would need global settings for that, adds a page-wide style rule and
random ids, and measures text in fonts that have no Chinese.
"""

import html
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from metricslab.plot.text import text_width

COMMANDS = {Path.MOVETO: "m", Path.LINETO: "l", Path.CURVE3: "q", Path.CURVE4: "c"}
ANCHORS = {"left": (0, "start"), "center": (0.5, "middle"), "right": (1, "end")}


class Svg(RendererBase):
    """Turns a figure's artists into SVG elements."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.width, self.height = np.round(figure.bbox.size)
        self._dpi, self._page = figure.dpi, figure.bbox
        self._downwards = Affine2D().scale(1, -1).translate(0, self.height)
        self._elements: list[str] = []

    def elements(self, artists: Iterable[Artist]) -> str:
        """Draw the artists and return what they drew."""
        self._elements = []
        for artist in artists:
            artist.draw(self)
        return "".join(self._elements)

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self._dpi / 72

    def get_text_width_height_descent(
        self, s: str, prop: Any, ismath: Any
    ) -> tuple[float, float, float]:
        size = self.points_to_pixels(prop.get_size_in_points())
        return text_width(s, size), size, size / 4

    def draw_path(self, gc: Any, path: Path, transform: Any, rgbFace: Any = None) -> None:
        view = gc.get_clip_rectangle() or self._page
        left, top, right, bottom = view.x0, self.height - view.y1, view.x1, self.height - view.y0
        edges = (left, top, right, bottom) if rgbFace is None else None  # cuts lines, not shapes
        path = path.cleaned(transform + self._downwards, remove_nans=True, clip=edges)
        points = np.clip(path.vertices, (left - 1, top - 1), (right + 1, bottom + 1))
        self._add_shape(gc, _steps(points, path.codes), rgbFace)

    def draw_markers(
        self,
        gc: Any,
        marker_path: Path,
        marker_trans: Any,
        path: Path,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        # In relative steps one outline serves every position, and all of them make one element.
        (start, _code), *rest = marker_path.iter_segments(marker_trans + Affine2D().scale(1, -1))
        outline, pen = "", start
        for xy, code in rest:
            if code in COMMANDS:
                outline += COMMANDS[code] + _numbers((xy.reshape(-1, 2) - pen).ravel())
                pen = xy[-2:]
        places = trans.transform(path.vertices)
        low, high = (gc.get_clip_rectangle() or self._page).get_points()
        places = places[((places >= low - 1) & (places <= high + 1)).all(axis=1)]
        places = _rounded(self._downwards.transform(places) + start)
        moves = np.diff(places, axis=0, prepend=0).round(1).tolist()
        self._add_shape(gc, "".join(f"m{x:g} {y:g}{outline}z" for x, y in moves), rgbFace)

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        # Matplotlib placed the text's left end by our guess at its width. Undo the guess.
        align = mtext.get_horizontalalignment() if mtext else "left"
        guess = ANCHORS[align][0] * self.get_text_width_height_descent(s, prop, ismath)[0]
        x, y = x + guess * np.cos(np.radians(angle)), y - guess * np.sin(np.radians(angle))
        self.write(x, y, s, prop, angle, align, gc.get_rgb())

    def write(self, x: Any, y: Any, s: str, prop: Any, angle: float, align: str, ink: Any) -> None:
        """A line of text, with its baseline's left end, middle or right end at (x, y)."""
        x, y, size = _rounded([x, y, self.points_to_pixels(prop.get_size_in_points())]).tolist()
        place = f'x="{x:g}" y="{y:g}" text-anchor="{ANCHORS[align][1]}"'
        if angle:
            place += f' transform="rotate({-angle:g} {x:g} {y:g})"'
        font = f'font-size="{size:g}"'
        if prop.get_weight() == "bold":
            font += ' font-weight="bold"'
        self._elements.append(f'<text {place} {font} fill="{_colour(ink)}">{html.escape(s)}</text>')

    def _add_shape(self, gc: Any, steps: str, face: Any) -> None:
        paint = f'fill="{"none" if face is None else _colour(face)}"'
        if gc.get_linewidth() and gc.get_rgb()[3]:
            width = _numbers([self.points_to_pixels(gc.get_linewidth())])
            paint += f' stroke="{_colour(gc.get_rgb())}" stroke-width="{width}"'
            if (dashes := gc.get_dashes()[1]) is not None:
                paint += f' stroke-dasharray="{_numbers(self.points_to_pixels(np.array(dashes)))}"'
        if steps:
            self._elements.append(f'<path d="{steps}" {paint}/>')


def _steps(points: np.ndarray, codes: Any) -> str:
    """A path of straight lines. A long one is kept to half pixels, where most of it merges."""
    points = _rounded(points) if len(points) < 200 else (2 * points + 1e-6).round() / 2
    steps: list[str] = []
    pen = None
    for (x, y), code in zip(points.tolist(), codes.tolist(), strict=True):
        if code == Path.MOVETO:
            steps.append(f"M{x:g} {y:g}")
        elif code == Path.CLOSEPOLY:
            steps.append("Z")
        elif code == Path.LINETO and pen and (x, y) != pen:
            steps.append(_line_to(x, y, pen))
        pen = x, y
    return "".join(steps)


def _line_to(x: float, y: float, start: tuple[float, float]) -> str:
    """Steps straight down or across are relative: they repeat, so a page compresses better."""
    if x == start[0]:
        return f"v{round(y - start[1], 1):g}"
    if y == start[1]:
        return f"h{round(x - start[0], 1):g}"
    return f"L{x:g} {y:g}"


def _rounded(values: Any) -> np.ndarray:
    """To a tenth of a pixel. The nudge keeps a half from going either way on another machine."""
    return (np.asarray(values, dtype=float) + 1e-6).round(1) + 0  # adding 0 turns -0 into 0


def _numbers(values: Any) -> str:
    return " ".join(f"{value:g}" for value in _rounded(values).tolist())


def _colour(rgba: Any) -> str:
    channels = bytes(round(255 * channel + 1e-6) for channel in rgba)
    return "#" + (channels[:3] if channels[3:] == b"\xff" else channels).hex()
