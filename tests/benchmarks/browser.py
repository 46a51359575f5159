"""What a learner waits for, in real JupyterLab and Chromium, beside `interact` with pyplot."""

import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import psutil

from tests import notebooks
from tests.benchmarks.relay import slow_link
from tests.benchmarks.table import Row
from tests.browser.lab import running

LESSONS = [name for name in notebooks.LESSONS if name in notebooks.ENGLISH]

# The usual way: the same drawing code, on a new pyplot figure of the same size for each move.
PEER = """
def with_interact(explorer):
    import ipywidgets, matplotlib.pyplot as plt
    explorer = getattr(explorer, "explorer", explorer)
    def show(**values):
        figure = plt.figure(figsize=(880 / 72, explorer.height / 72), dpi=72)
        print(explorer.draw(figure)(*values.values()))
        plt.show()
    ipywidgets.interact(show, **{
        f"x{i}": ipywidgets.SelectionSlider(options=list(s.stops), value=s.start)
        for i, s in enumerate(explorer.sliders)
    })
"""

# One of the pictures as it would be written without metricslab, with matplotlib's own axes.
BY_HAND = """import ipywidgets, matplotlib.pyplot as plt
roc, pr = spots.roc_curve(), spots.pr_curve()
@ipywidgets.interact(t=ipywidgets.SelectionSlider(options=ours.sliders[0].stops, value=0.5))
def show(t):
    c = spots.at(t)
    _, (left, middle, right) = plt.subplots(1, 3, figsize=(8.8, 3.1))
    left.imshow([[0, 1], [2, 3]], cmap="Pastel1")
    left.set_xticks([0, 1], ["not flagged", "flagged"])
    left.set_yticks([0, 1], spots.classes)
    for i, count in enumerate([c.tn, c.fp, c.fn, c.tp]):
        left.text(i % 2, i // 2, count, ha="center")
    middle.plot(roc.x, roc.y, [0, 1], [0, 1], "--", c.fpr, c.recall, "o")
    middle.set(title="ROC curve", xlabel="false positive rate", ylabel="recall")
    right.plot(pr.x, pr.y, [0, 1], [c.base_rate] * 2, "--", c.recall, c.precision, "o")
    right.set(title="PR curve", xlabel="recall", ylabel="precision")
    plt.tight_layout()
    plt.show()"""
EMPTY = """from metricslab.explore.live import Explorer, Slider
Explorer("nothing", 10, lambda figure: str, Slider("x", range(40), 20))"""

# Notes the time from each key press until the frame that shows its picture has been drawn.
WATCH = """cell => {
    const picture = () => cell.querySelector('.jp-RenderedImage img')
        ?? cell.querySelector('.metricslab-live > :focus-within + * svg');
    let last = picture(), pressed;
    window.watcher?.disconnect();
    window.waits = [];
    window.painted = new Set();
    cell.addEventListener('keydown', event => { pressed = event.timeStamp }, true);
    window.watcher = new MutationObserver(async () => {
        const now = picture();
        if (!now || now === last) return;
        last = now;
        await now.decode?.();
        requestAnimationFrame(frame => {
            painted.add(frame);
            const channel = new MessageChannel();
            channel.port1.onmessage = () => waits.push(performance.now() - pressed);
            channel.port2.postMessage(0);
        });
    });
    watcher.observe(cell, {childList: true, subtree: true});
}"""

MILLION = """import numpy as np, metricslab as ml
random = np.random.default_rng(0)
def cases(n):
    truth = random.random(n) < 0.3
    return truth, 1 / (1 + np.exp(1 - 2 * truth - random.normal(size=n)))
small, large = cases(500), cases(10**6)"""
ON_OWN_SCORES = [
    *(f'ml.explore.threshold(S, show="{show}")' for show in ("recall", "tradeoff", "roc")),
    *(f"ml.explore.{name}(S)" for name in ("sweep", "beta", "cost", "rarity")),
    "ml.report(S)",
]


def key_to_picture(notebook, cell, presses=20):
    """The median wait in ms, stepping to and fro. Pauses are uneven, so as not to keep time with
    the screen."""
    handle = cell.locator(".noUi-handle").first
    handle.scroll_into_view_if_needed()
    handle.focus()
    notebook.page.wait_for_timeout(500)
    cell.evaluate(WATCH)
    at_start = float(handle.get_attribute("aria-valuenow")) == 0
    for i in range(presses):
        notebook.page.keyboard.press("ArrowLeft" if i % 2 == at_start else "ArrowRight")
        time.sleep(0.04 + i * 0.0037 % 0.017)
        notebook.page.wait_for_function(f"waits.length > {i}", polling=30)
        notebook.wait_until_idle()
    return median(notebook.page.evaluate("waits"))


def pictures_a_second(notebook, cell, moves=60):
    """Drag to and fro over the whole slider, to a new stop with every move."""
    mouse, handle = notebook.page.mouse, cell.locator(".noUi-handle").first
    track, last = (
        cell.locator(".noUi-base").first.bounding_box(),
        handle.get_attribute("aria-valuemax"),
    )
    last = int(float(last))
    handle.hover()
    mouse.down()
    cell.evaluate(WATCH)
    start = time.perf_counter()
    for i in range(moves):
        mouse.move(track["x"] + track["width"] * abs(i % (2 * last) - last) / last, track["y"])
    taken, pictures = time.perf_counter() - start, notebook.page.evaluate("painted.size")
    mouse.up()
    notebook.wait_until_idle()
    return pictures / taken


def run_until_live(notebook, index):
    """Seconds from running a cell until its slider and picture are both there."""
    cell, start = notebook.cell(index), time.perf_counter()
    notebook.command("notebook:run-cell")
    cell.locator(".metricslab-live svg:visible").wait_for()
    return time.perf_counter() - start


def lesson_rows(lab, name, port, link) -> Iterator[Row]:
    """Work down a lesson cell by cell, timing each explorer and then its peer in the same cell."""
    explorers, local = notebooks.explorers(name), port == lab.port
    with lab.open(name, port) as notebook:
        sources, about = notebook.sources(), {}
        ours = {}
        for index in notebooks.shown(name):
            if index not in explorers:
                notebook.run(index)
                continue
            call = re.sub(
                r"ml\.(explore\.)?|\((.*show=\"(\w+)\")?.*", r" \3", sources[index].splitlines()[-1]
            )
            about[index] = f"{name[:2]} {call.strip()}"
            appears = run_until_live(notebook, index)
            ours[index] = key_to_picture(notebook, notebook.cell(index))
            if local:
                yield Row("Explorer appears", about[index], appears, unit="s", target=1)
            rate = pictures_a_second(notebook, notebook.cell(index))
            yield Row(
                f"Drag, {link}", about[index], rate, unit="a second", target=25, at_least=True
            )
        for index, explorer in explorers.items():
            *before, last = sources[index].splitlines()
            notebook.edit(index, "\n".join([PEER, *before, f"with_interact({last})"]))
            cell = notebook.run(index)
            cell.locator(".jp-RenderedImage img").wait_for()
            target = (10 if local else 15) if len(explorer.sliders) == 1 else 6 if local else None
            theirs = key_to_picture(notebook, cell)
            yield Row(
                f"Key to picture, {link}",
                about[index],
                ours[index],
                "interact",
                theirs,
                target=target,
            )


def yardstick_rows(lab) -> Iterator[Row]:
    """The least that any picture could take, and a peer that shares none of our drawing code."""
    ours = "import metricslab as ml\nspots = ml.datasets.mammograms()\n"
    ours += 'ours = ml.explore.threshold(spots, show="curves")\nours'
    with lab.open(lab.write("yardsticks.ipynb", ours, BY_HAND, EMPTY)) as notebook:
        notebook.run_all()
        ours, theirs, empty = (key_to_picture(notebook, notebook.cell(i)) for i in range(3))
        yield Row("Key to picture, local", "an empty picture", empty)
        yield Row(
            "Key to picture, local", "06 threshold curves", ours, "plain pyplot", theirs, target=10
        )


def million_rows(lab) -> Iterator[Row]:
    calls = [
        call.replace("(S", f"(ml.Scores(*{size})")
        for call in ON_OWN_SCORES
        for size in ("large", "small")
    ]
    with lab.open(lab.write("million.ipynb", MILLION, *calls)) as notebook:
        notebook.run(0)
        for i, call in enumerate(ON_OWN_SCORES):
            what = call.removeprefix("ml.").removeprefix("explore.")
            yield Row(
                "Appears, 1 million rows",
                what,
                run_until_live(notebook, 2 * i + 1),
                unit="s",
                target=2,
            )
            large = key_to_picture(notebook, notebook.cell(2 * i + 1))
            run_until_live(notebook, 2 * i + 2)
            small = key_to_picture(notebook, notebook.cell(2 * i + 2))
            yield Row("Key to picture, 1 million rows", what, large, "500 rows", small)


def megabytes(process):
    return sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]) / 1e6


def whole_lesson_rows(lab, lessons) -> Iterator[Row]:
    """Run All in each lesson and leave it open, with the server and its kernels on one core."""
    server = psutil.Process(lab.server.pid)
    cores = server.cpu_affinity()
    for thread in server.threads():
        psutil.Process(thread.id).cpu_affinity(cores[:1])
    alone = []
    with ExitStack() as still_open:
        for name in lessons:
            notebook = still_open.enter_context(lab.open(name))
            start = time.perf_counter()
            notebook.run_all()
            notebook.wait_until_idle()
            yield Row(
                "Run All, one core", name[:-6], time.perf_counter() - start, unit="s", target=5
            )
            assert not notebook.errors()
            notebook.page.close()
            alone.append(server.memory_info().rss / 1e6 + max(map(megabytes, server.children())))
        yield Row("Memory", "server and the largest lesson", max(alone), unit="MB", target=350)
        yield Row(
            "Memory",
            f"server and {len(lessons)} lessons",
            megabytes(server),
            unit="MB",
            target=1500,
        )
    server.cpu_affinity(cores)


def leak_rows(lab, moves, runs) -> Iterator[Row]:
    """Growth after a warm-up, in the kernel and in the page."""
    one = "ml.explore.threshold(ml.datasets.spam())"
    four = "ml.explore.counts(ml.Confusion(tp=25, fp=5, fn=10, tn=70))"
    with lab.open(lab.write("leaks.ipynb", "import metricslab as ml", one, four)) as notebook:
        notebook.run_all()
        devtools = notebook.page.context.new_cdp_session(notebook.page)

        def state():
            notebook.page.wait_for_timeout(1000)
            widgets = notebook.ask("len(__import__('ipywidgets').widgets.widget._instances)")
            devtools.send("HeapProfiler.collectGarbage")
            page = devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
            return int(widgets), megabytes(psutil.Process(lab.server.pid).children()[-1]), page

        def slide(index, times):
            notebook.cell(index).locator(".noUi-handle").first.focus()
            for i in range(times):
                notebook.page.keyboard.press("ArrowLeft" if i // 15 % 2 else "ArrowRight")

        def rerun(index, times):
            for _ in range(times):
                run_until_live(notebook, index)

        for act, times, what in [(slide, moves, "slider moves"), (rerun, runs, "runs of a cell")]:
            for index, kind in [(1, "one slider"), (2, "four sliders")]:
                act(index, times // 5)
                before = state()
                act(index, times)
                growth = [late - early for early, late in zip(before, state(), strict=True)]
                about = f"{times:,} {what}, {kind}"
                yield Row("Growth in live widgets", about, growth[0], unit="", target=0)
                yield Row("Growth in kernel memory", about, growth[1], unit="MB", target=5)
                yield Row("Growth in page memory", about, growth[2], unit="MB", target=5)


def rows(quick: bool = False) -> Iterator[Row]:
    lessons = [LESSONS[1], LESSONS[4]] if quick else LESSONS
    with tempfile.TemporaryDirectory() as scratch, running(Path(scratch)) as lab:
        with slow_link(lab.port, 0.150) as far:
            for port, link in [(lab.port, "local"), (far, "150 ms link")]:
                for name in lessons:
                    yield from lesson_rows(lab, name, port, link)
                    (lab.folder / name).write_bytes((notebooks.FOLDER / name).read_bytes())
        yield from yardstick_rows(lab)
        yield from million_rows(lab)
        yield from leak_rows(lab, *((200, 10) if quick else (2000, 50)))
        yield from whole_lesson_rows(lab, lessons)
