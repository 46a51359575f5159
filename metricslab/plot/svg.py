"""A matplotlib renderer that writes small, repeatable SVG and leaves the text to the browser.

Matplotlib's own SVG renderer would need global settings for that, adds a page-wide style rule and
random ids, and measures text in fonts that have no Chinese.
"""

import html
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from metricslab.language import get_language

FONTS = "Helvetica,Arial,'Liberation Sans',sans-serif"
COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
ANCHORS = {"left": (0, "start"), "center": (0.5, "middle"), "right": (1, "end")}


def text_width(text: str, size: float) -> float:
    """A generous guess at the width in pixels, whichever font the browser picks."""

    def ems(letter: str) -> float:
        if letter in " .,:;()/'ijlrtf":
            return 0.32
        if letter in "mwMW%@" or unicodedata.east_asian_width(letter) in "WF":
            return 1.0
        return 0.72 if letter.isupper() else 0.58

    return size * sum(map(ems, text))


class Svg(RendererBase):
    """Turns artists into SVG elements, at one pixel for each unit of the figure's display."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = round(width), round(height)
        self._downwards = Affine2D().scale(1, -1).translate(0, self.height)
        self._elements: list[str] = []

    def elements(self, artists: Iterable[Artist]) -> str:
        """Draw the artists and return what they drew."""
        self._elements = []
        for artist in artists:
            artist.draw(self)
        return "".join(self._elements)

    def document(self, elements: str) -> str:
        """A whole picture that scales to the width it is given."""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            f'font-family="{FONTS}" lang="{get_language()}" aria-hidden="true" '
            f'style="display:block;width:100%;max-width:{self.width}px;contain:strict;'
            f'aspect-ratio:{self.width}/{self.height}">{elements}</svg>'
        )

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def get_text_width_height_descent(
        self, s: str, prop: Any, ismath: Any
    ) -> tuple[float, float, float]:
        size = prop.get_size_in_points()
        return text_width(s, size), size, size / 4

    def draw_path(self, gc: Any, path: Path, transform: Any, rgbFace: Any = None) -> None:
        segments = path.iter_segments(transform + self._downwards, simplify=rgbFace is None)
        steps = (COMMANDS[c] + _numbers(xy) if c in COMMANDS else "Z" for xy, c in segments)
        self._add_shape(gc, "".join(steps), rgbFace)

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
        outline, pen = "", np.zeros(2)
        for xy, code in marker_path.iter_segments(marker_trans + Affine2D().scale(1, -1)):
            if code in COMMANDS:
                outline += COMMANDS[code].lower() + _numbers((xy.reshape(-1, 2) - pen).ravel(), 2)
                pen = xy[-2:]
            else:
                outline += "z"
        places = (trans + self._downwards).transform(path.vertices)
        places = places[np.isfinite(places).all(axis=1)].round(1).tolist()
        self._add_shape(gc, "".join(f"M{x:g} {y:g}{outline}" for x, y in places), rgbFace)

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
        size = prop.get_size_in_points()
        along, anchor = ANCHORS[mtext.get_horizontalalignment() if mtext else "left"]
        place = f'x="{x + along * text_width(s, size):.1f}" y="{y:.1f}"'
        if angle:
            place += f' transform="rotate({-angle:g} {x:.1f} {y:.1f})"'
        weight = ' font-weight="bold"' if prop.get_weight() == "bold" else ""
        self._elements.append(
            f'<text {place} text-anchor="{anchor}" font-size="{size:.3g}"{weight} '
            f'fill="{_colour(gc.get_rgb())}">{html.escape(s)}</text>'
        )

    def _add_shape(self, gc: Any, steps: str, face: Any) -> None:
        paint = f'fill="{"none" if face is None else _colour(face)}"'
        if gc.get_linewidth() and gc.get_rgb()[3]:
            paint += f' stroke="{_colour(gc.get_rgb())}" stroke-width="{gc.get_linewidth():g}"'
            paint += f' stroke-linejoin="{gc.get_joinstyle()}"'
            if (dashes := gc.get_dashes()[1]) is not None:
                paint += f' stroke-dasharray="{_numbers(dashes)}"'
        if steps:
            self._elements.append(f'<path d="{steps}" {paint}/>')


def _numbers(values: Any, decimals: int = 1) -> str:
    return " ".join(f"{round(value, decimals) + 0:g}" for value in np.asarray(values).tolist())


def _colour(rgba: Any) -> str:
    return "#" + bytes(round(255 * channel) for channel in rgba).hex().removesuffix(
        "ff" * (len(rgba) - 3)
    )
