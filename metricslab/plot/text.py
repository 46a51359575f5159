"""Make text fit. The browser sets it, in a font that we do not know, so widths are guessed."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.ticker import EngFormatter

from metricslab.display.digits import fixed, score_text

SMALLEST = 12  # pixels. A picture is never shown at less than 11/12 of its size.
ROUNDED = [EngFormatter(places=n, sep="") for n in (1, 0)]


@lru_cache(maxsize=2000)
def text_width(text: str, size: float = SMALLEST) -> float:
    """A generous guess at the width in pixels."""

    def ems(letter: str) -> float:
        if letter in " .,:;/'ijl":
            return 0.31
        if letter in "()rtf":
            return 0.4
        if letter in "mwMW%@…←→“”" or unicodedata.east_asian_width(letter) in "WF":
            return 1.0
        return 0.72 if letter.isupper() else 0.635 if letter in "0123456789+=×" else 0.6

    return size * sum(map(ems, text))


def widest(texts: Iterable[str], size: float = SMALLEST) -> float:
    """The width of the widest."""
    return max((text_width(text, size) for text in texts), default=0)


def cut(text: str, room: float) -> str:
    """The text on one line, with its end cut off if it is wider than the room."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[:200])
    while text_width(text) > room + 1 and len(text) > 2:
        text = text[:-2] + "…"
    return text


def short_names(labels: Iterable[Any], room: float) -> list[str]:
    """Names that fit the room. Those that would then look alike lose the words that they share."""
    names = [str(label) for label in labels]
    cut_off = [cut(name, room) for name in names]
    short = []
    for name, start in zip(names, cut_off, strict=True):
        alike = [other for other, its in zip(names, cut_off, strict=True) if its == start]
        shared = re.sub(r"(?<=[ _/-])[^ _/-]{0,5}$", "", os.path.commonprefix(alike))
        short.append(cut("…" + name[len(shared) :], room) if len(set(alike)) > 1 else start)
    if len(set(short)) < len(set(names)):
        return [cut(f"{i}: {name}", room) for i, name in enumerate(short, 1)]
    return short


def short_scores(scores: Any) -> list[str]:
    """Distinct scores, with as few decimals as tell them apart."""
    numbers = np.asarray(scores, dtype=float)
    fewest = 2 if np.any(numbers % 1) else 0
    forms: list[Callable[[float], str]] = [partial(fixed, decimals=n) for n in range(fewest, 9)]
    for form in [*forms, "{:.3g}".format, "{:.5g}".format]:
        texts = [form(number) for number in numbers]
        if len(set(map(float, texts))) == len(texts) and max(map(len, texts)) < 20:
            return texts
    return [score_text(score) for score in scores]


def short_count(count: int, room: float) -> str:
    """A count in full if there is room, or else rounded, as in 12k."""
    forms = [f"{count:,}", str(count), *(short.format_eng(count) for short in ROUNDED)]
    return next((form for form in forms if text_width(form) <= room), forms[-1])
