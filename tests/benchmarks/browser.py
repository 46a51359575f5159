"""What a learner waits for, in real JupyterLab and Chromium, beside `interact`."""

import re
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil

from tests import notebooks
from tests.benchmarks.relay import slow_link
from tests.benchmarks.table import Row
from tests.browser.lab import running

LESSONS = [name for name in notebooks.LESSONS if name in notebooks.ENGLISH]
FRAME = 1000 / 60  # milliseconds
DRAGGABLE = "svg[data-line-places]:visible"

# The usual way: the same drawing code, on new figures that are sent as images at each move.
PEER = f"""import io, sys, ipywidgets
from IPython.display import Image
sys.path.append({str(notebooks.FOLDER.parent)!r})
from tests import drawn, notebooks
def with_interact(explorer):
    chosen = list(explorer.choice.options.values())[:1] if explorer.choice else []
    slider = ipywidgets.SelectionSlider(options=explorer.slider.stops, value=explorer.slider.start)
    @ipywidgets.interact(value=slider)
    def show(value):
        for picture in drawn.pictures_at(explorer, value, *chosen):
            picture.savefig(png := io.BytesIO(), format="png")
            display(Image(png.getvalue()))"""

# Notes the time from each key press or mouse move until the frame with its picture is drawn.
WATCH = """cell => {
    const picture = () => cell.querySelector('.jp-RenderedImage img')
        ?? cell.querySelector('.metricslab-explorer [aria-hidden] > svg');
    let last = picture(), pressed;
    window.watcher?.disconnect();
    window.waits = [];
    for (const kind of ['keydown', 'pointermove']) {
        cell.addEventListener(kind, event => { pressed = event.timeStamp }, true);
    }
    window.watcher = new MutationObserver(async () => {
        const now = picture();
        if (!now || now === last) return;
        last = now;
        await now.decode?.();
        requestAnimationFrame(() => {
            const channel = new MessageChannel();
            channel.port1.onmessage = () => waits.push(performance.now() - pressed);
            channel.port2.postMessage(0);
        });
    });
    watcher.observe(cell, {childList: true, subtree: true});
}"""

MILLION = """import numpy as np, metricslab as ml
random = np.random.default_rng(0)
truth = random.random(10**6) < 0.3
large = ml.Scores(truth, 1 / (1 + np.exp(1 - 2 * truth - random.normal(size=10**6))))
ml.plot.cases(large)"""
ON_A_MILLION = ['threshold(large, "curves")', "cost(large)", "rarity(large)"]


def key_to_picture(notebook, cell, presses=15):
    """The median wait in ms, stepping to and fro."""
    handle = cell.locator(".noUi-handle")
    handle.focus()
    cell.evaluate(WATCH)
    at_start = float(handle.get_attribute("aria-valuenow")) == 0
    for i in range(presses):
        notebook.page.keyboard.press("ArrowLeft" if i % 2 == at_start else "ArrowRight")
        await_picture(notebook, i)
    return median(notebook.page.evaluate("waits"))


def drag_to_picture(notebook, cell, moves=15):
    """The same, dragging the threshold line to and fro."""
    panel, mouse = cell.locator(DRAGGABLE), notebook.page.mouse
    panel.hover()
    box = panel.bounding_box()
    left, right = (box["x"] + share * box["width"] for share in (0.3, 0.7))
    y = box["y"] + box["height"] / 2
    mouse.move(right, y)
    mouse.down()
    notebook.page.wait_for_timeout(100)  # the press moves the line too
    cell.evaluate(WATCH)
    for i in range(moves):
        mouse.move(right if i % 2 else left, y)
        await_picture(notebook, i)
    mouse.up()
    return median(notebook.page.evaluate("waits"))


def await_picture(notebook, i):
    """Pauses are uneven, so as not to keep time with the screen."""
    time.sleep(0.02 + i * 0.0037 % 0.017)
    notebook.page.wait_for_function(f"waits.length > {i}", polling=20)


def run_until_live(notebook, index):
    """Seconds from running a cell until its slider and picture are both there."""
    cell, start = notebook.cell(index), time.perf_counter()
    notebook.command("notebook:run-cell")
    cell.locator(".metricslab-explorer p").wait_for()
    return time.perf_counter() - start


def named(lesson, index):
    call = notebooks.cells(lesson)[index].source.splitlines()[-1]
    return " ".join([lesson[:2], *re.findall(r'(?:^(?:ml\.(?:explore\.)?)?|show=")(\w+)', call)])


def megabytes(process):
    return process.memory_info().rss / 1e6


def lesson_rows(lab, lesson) -> Iterator[Row]:
    """Run All in a new kernel and a narrow window, then time each explorer narrow and wide."""
    server = psutil.Process(lab.server.pid)
    with lab.open(lesson, width=800) as notebook:
        start = time.perf_counter()
        notebook.run_all()
        notebook.wait_until_idle()
        yield Row("Run All", lesson[:-6], time.perf_counter() - start, unit="s", target=3)
        memory = megabytes(server) + max(map(megabytes, server.children()))
        yield Row("Memory, with the server", lesson[:-6], memory, unit="MB", target=450)
        for index in notebooks.explorers(lesson):
            seconds = run_until_live(notebook, index)
            yield Row("Explorer appears", named(lesson, index), seconds, unit="s", target=1)
        for width in (800, 1280):
            notebook.page.set_viewport_size({"width": width, "height": 720})
            for index in notebooks.explorers(lesson):
                cell, what = notebook.cell(index), named(lesson, index)
                wait = key_to_picture(notebook, cell)
                yield Row(f"Key to picture, {width} px", what, wait, target=FRAME)
                if cell.locator(DRAGGABLE).count():
                    wait = drag_to_picture(notebook, cell)
                    yield Row(f"Drag to picture, {width} px", what, wait, target=FRAME)


def slow_link_rows(lab, lessons) -> Iterator[Row]:
    """Each explorer and then its peer, in the same cell, with a 150 ms round trip."""
    with (
        slow_link(lab.port, 0.150) as port,
        lab.open(lab.write("far.ipynb", PEER, ""), port) as notebook,
    ):
        notebook.run(0)
        for lesson in lessons:
            for index in notebooks.explorers(lesson):
                explorer, what = f"notebooks.explorers({lesson!r})[{index}]", named(lesson, index)
                notebook.edit(1, explorer)
                run_until_live(notebook, 1)
                ours = key_to_picture(notebook, notebook.cell(1))
                notebook.edit(1, f"with_interact({explorer})")
                (cell := notebook.run(1)).locator(".jp-RenderedImage img").first.wait_for()
                theirs = key_to_picture(notebook, cell, presses=1)
                yield Row("Key to picture, slow link", what, ours, target=FRAME)
                yield Row("Key to picture, slow link", what, ours, "interact", theirs, target=15)


def large_rows(lab, runs=10) -> Iterator[Row]:
    """A million cases, and what running a cell again and again leaves behind."""
    calls = [f"ml.explore.{call}" for call in ON_A_MILLION]
    again = "ml.explore.counts(large.at(0.5))"
    with lab.open(lab.write("large.ipynb", MILLION, again, *calls)) as notebook:
        notebook.run(0)
        for index, call in enumerate(ON_A_MILLION, 2):
            seconds = run_until_live(notebook, index)
            yield Row("Appears, 1 million rows", call, seconds, unit="s", target=2)
        devtools, sizes = notebook.page.context.new_cdp_session(notebook.page), []
        for times in (2, runs):
            for _ in range(times):
                run_until_live(notebook, 1)
            devtools.send("HeapProfiler.collectGarbage")
            sizes.append(devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6)
        yield Row("Growth of the page", f"{runs} runs", sizes[1] - sizes[0], unit="MB", target=5)


def rows(quick: bool = False) -> Iterator[Row]:
    lessons = [LESSONS[4], LESSONS[6]] if quick else LESSONS
    with tempfile.TemporaryDirectory() as scratch, running(Path(scratch)) as lab:
        for lesson in lessons:
            yield from lesson_rows(lab, lesson)
        yield from slow_link_rows(lab, lessons)
        yield from large_rows(lab)
