"""What a notebook's widgets, or a web page, need in order to show an explorer."""

from pathlib import Path
from typing import NamedTuple

from metricslab.explore import layers

STYLE = layers.STYLE + Path(__file__).with_name("explorer.css").read_text("utf-8")
SCRIPT = Path(__file__).with_name("explorer.js").read_text("utf-8")


class Frames(NamedTuple):
    """An explorer as plain text and HTML."""

    alt: str
    name: str
    labels: list[str]
    start: int
    choice: str
    options: list[str]
    backdrop: str
    frames: list[list[str]]  # frames[option][stop], with one row if there is no choice
    draggable: bool  # whether the picture has a threshold line
