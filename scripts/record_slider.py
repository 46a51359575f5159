"""Record the READMEs' animations in real JupyterLab. Run as python -m scripts.record_slider."""

import io
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from tests.browser.lab import running

DOCS = Path(__file__).resolve().parents[1] / "docs"
COLUMNS = [0] + [1] * 6 + [-1] * 10 + [1] * 4  # how far the line is dragged before each frame
POINTER = [(0, 0), (0, 21), (5, 16), (9, 24), (12, 23), (9, 15), (15, 15)]


def record(explorer: Any) -> list[Image.Image]:
    """Drag the line's handle. A screenshot leaves the mouse pointer out, so draw that in."""
    explorer.scroll_into_view_if_needed()
    box, mouse = explorer.bounding_box(), explorer.page.mouse
    panel = explorer.locator("svg[data-line-places]:visible")
    first, second = (panel.get_by_text(score).bounding_box()["x"] for score in ("0.02", "0.04"))
    handle = explorer.locator(".metricslab-handle:visible").bounding_box()
    x, y = handle["x"] + handle["width"] / 2 + 1, handle["y"] + handle["height"] * 0.8
    mouse.move(x, y)
    mouse.down()
    frames = []
    for columns in COLUMNS:
        x += columns * (second - first)
        mouse.move(x, y)
        explorer.page.wait_for_timeout(300)
        frame = Image.open(io.BytesIO(explorer.screenshot())).convert("RGB")
        pointer = [(x - box["x"] + across, y - box["y"] + down) for across, down in POINTER]
        ImageDraw.Draw(frame).polygon(pointer, fill="white", outline="black")
        frames.append(frame)
    mouse.up()
    return frames


with tempfile.TemporaryDirectory() as scratch, running(Path(scratch)) as lab:
    for folder, name in [("", "slider.gif"), ("zh/", "slider.zh.gif")]:
        with lab.open(f"{folder}02_precision.ipynb", height=900) as notebook:
            notebook.run_all()
            cell = notebook.cell(notebook.find("explore.threshold"))
            shots = record(cell.locator(".metricslab-explorer"))
        # With one palette, a frame stores only what has changed.
        palette = shots[0].quantize(96, Image.Quantize.FASTOCTREE)
        first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
        first.save(DOCS / name, save_all=True, append_images=rest, duration=900, loop=0)
