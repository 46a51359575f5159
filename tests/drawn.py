"""Read a picture as a learner would: by where its words and marks are."""

import base64
import re
from xml.etree import ElementTree

import numpy as np

from metricslab.explore.layers import Layers

TEXT = "{http://www.w3.org/2000/svg}text"


def drawing(html):
    """The SVG inside a still's <img>."""
    source = re.search(r'base64,([^"]+)', html)[1]
    return ElementTree.fromstring(base64.b64decode(source))


def forms(picture):
    """A still, and its narrow form if it has one."""
    return [picture, *filter(None, [picture.narrow])]


def pictures_at(explorer, *values, width="wide"):
    """Each panel's picture, with both layers on it."""
    drawings = [d for p in Layers(explorer.panels).panels for d in p if d.kind in (width, "half")]
    for each in drawings:
        each.move(*values)
    return [each.picture for each in drawings]


def words(picture):
    """Each label as (text, x, y, whether it is turned upright)."""
    labels = ElementTree.fromstring(picture.svg()).iter("text")
    return [(e.text, float(e.get("x")), float(e.get("y")), "transform" in e.attrib) for e in labels]


def texts(picture):
    return [text for text, *_ in words(picture)]


def in_cell(picture, row, column):
    """The count that lies level with the row's name and below the column's."""
    found = words(picture)
    y = min((x, y) for text, x, y, _ in found if text == row)[1]
    x = min((y, x) for text, x, y, _ in found if text == column)[1]
    counts = [word for word in found if re.fullmatch(r"[\d,]+", word[0])]
    level = [word for word in counts if abs(word[2] - y) < 14 and word[1] >= x - 6]
    return min(level, key=lambda word: word[1])[0]


def beside(picture, name):
    """The rightmost label on the same line as this one."""
    level = next(y for text, x, y, _ in words(picture) if text == name)
    return max((x, text) for text, x, y, _ in words(picture) if abs(y - level) < 4)[1]


def marked(ax, gid):
    """The points of each line of one kind."""
    return [line.get_xydata() for line in ax.lines if line.get_gid() == gid]


def shaded_area(ax):
    """The area of the one filled shape, by the shoelace formula."""
    (shape,) = ax.patches
    x, y = shape.get_xy().T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
