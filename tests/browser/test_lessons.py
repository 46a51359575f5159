from dataclasses import replace

import pytest
from playwright.sync_api import expect

import metricslab as ml
from metricslab.plot.picture import Picture
from tests import notebooks

LIVE, STILL = ".metricslab-live", ".metricslab-still"
ROOM = 540  # what JupyterLab's bars and one line of code leave of a 720-pixel screen

# Each label that leaves its picture or runs into another, as the browser really sets the text.
CLASHES = """() => [...document.querySelectorAll('svg')].flatMap(svg => {
    const edge = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll('text')]
        .map(label => [label.textContent, label.getBoundingClientRect()]);
    const overlap = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
    return labels.flatMap(([text, a], i) => [
        ...(overlap(a, edge, 'left', 'right') < a.width - 1
            || overlap(a, edge, 'top', 'bottom') < a.height - 2 ? [`clipped: ${text}`] : []),
        ...labels.slice(0, i)
            .filter(([, b]) => overlap(a, b, 'left', 'right') > 1)
            .filter(([, b]) => overlap(a, b, 'top', 'bottom') > 4)
            .map(([other]) => `${text} on ${other}`),
    ]);
})"""


def sentence_at(name, explorer, *values):
    with notebooks.language_of(name):
        return explorer.layers().moving(*values)[1]


def expect_stills(notebook, explorers):
    for index in explorers:
        cell = notebook.cell(index)
        picture = cell.locator(f"{STILL} img")
        expect(picture).to_be_visible()
        assert picture.get_attribute("alt") and picture.evaluate("img => img.naturalWidth")
        assert "model not found" not in cell.inner_text() and "widget" not in cell.inner_text()


@pytest.mark.parametrize("name", notebooks.LESSONS)
def test_a_lesson_from_first_opening_to_reopening(lab, name):
    explorers = notebooks.explorers(name)
    with lab.open(name) as notebook:
        expect_stills(notebook, explorers)
        notebook.run_all()
        assert not notebook.errors()
        for prose in notebook.page.locator(".jp-MarkdownOutput").all_text_contents():
            assert "**" not in prose and "$$" not in prose  # Markdown that did not render
        for index, explorer in explorers.items():
            cell, (first, *others) = notebook.cell(index), explorer.sliders
            expect(cell.locator(STILL)).to_be_hidden()
            picture, under = cell.locator(f"{LIVE} svg:visible"), cell.locator(f"{LIVE} img")
            before = picture.inner_html()
            position = list(first.stops).index(first.start)
            cell.locator(".noUi-handle").first.press("ArrowLeft" if position else "ArrowRight")
            values = [first.stops[abs(position - 1)], *(slider.start for slider in others)]
            expect(cell.locator(f"{LIVE} p:visible")).to_have_text(
                sentence_at(name, explorer, *values)
            )
            assert picture.inner_html() != before
            assert picture.bounding_box() == pytest.approx(under.bounding_box(), abs=1)
            assert cell.locator(LIVE).bounding_box()["height"] <= ROOM
        notebook.save()
    with lab.open(name) as notebook:
        notebook.page.wait_for_timeout(1000)  # time for the dead widgets to report themselves
        expect_stills(notebook, explorers)


@pytest.mark.parametrize("name", notebooks.LESSONS)
def test_no_label_is_clipped_or_overlaps_at_any_stop(lab, name):
    pictures = [p for p in notebooks.shown(name).values() if isinstance(p, Picture)]
    with notebooks.language_of(name):
        drawings = [p.svg.document(p.svg.elements([p])) for p in pictures]
        for explorer in notebooks.explorers(name).values():
            layers = explorer.layers()
            for values in zip(*(slider.stops for slider in explorer.sliders), strict=False):
                drawings.append(
                    layers.picture.svg.document(layers.still + layers.moving(*values)[0])
                )
    with lab.browser.new_context() as context:
        page = context.new_page()
        page.set_content("".join(drawings))
        assert set(page.evaluate(CLASHES)) == set()


def test_with_several_sliders_the_last_position_wins_and_the_picture_never_blinks(lab):
    call = "ml.explore.counts(ml.Confusion(tp=25, fp=5, fn=10, tn=70))"
    with lab.open(lab.write("race.ipynb", f"import metricslab as ml\n{call}")) as notebook:
        cell = notebook.run(0)
        cell.locator(f"{LIVE} svg:visible").wait_for()
        cell.evaluate("""cell => {
            window.blinks = 0;
            (function watch() {
                const pictures = [...cell.querySelectorAll('.metricslab-live svg')];
                blinks += pictures.filter(svg => svg.checkVisibility()).length != 1;
                requestAnimationFrame(watch);
            })();
        }""")
        sentence, handles = cell.locator(f"{LIVE} p:visible"), cell.locator(".noUi-handle")
        c = ml.Confusion(tp=25, fp=5, fn=10, tn=70)
        # In quick succession, and then after rests long enough for the stacks to be drawn again.
        for rest in (0, 1500):
            for handle, count in [(1, "fp"), (3, "tp"), (2, "fn")]:
                notebook.page.wait_for_timeout(rest)
                for _ in range(5):
                    handles.nth(handle).press("ArrowRight")
                c = replace(c, **{count: getattr(c, count) + 25})
            expect(sentence).to_contain_text(f"precision {c.precision:.3f}, recall {c.recall:.3f}")
        handles.nth(2).blur()
        expect(sentence).to_contain_text(f"recall {c.recall:.3f}")
        cell.locator(".noUi-base").nth(3).click(
            position={"x": 1, "y": 1}
        )  # the track, not the handle
        expect(sentence).to_contain_text("F1 0.000")
        assert notebook.page.evaluate("blinks") == 0


def test_running_a_cell_again_frees_its_old_scores_but_not_the_learners_variables(lab):
    first = "import gc, metricslab as ml\nkept = ml.report(ml.datasets.inbox())"
    with lab.open(
        lab.write("scores.ipynb", first, "kept", "ml.report(ml.datasets.spam())")
    ) as notebook:
        notebook.run_all()
        for index in [1, 1] + [2] * 10:
            notebook.run(index)
        big = "sum(type(x) is ml.Scores and len(x) > 4000 for x in gc.get_objects())"
        assert int(notebook.ask(f"gc.collect() * 0 + {big}")) <= 4  # IPython's _, __ and ___
        assert notebook.ask("len(kept.result)") == "20"


def test_running_a_cell_again_leaks_no_widgets_and_spares_other_cells(lab):
    two = "display(ml.explore.means())\nml.explore.counts(ml.datasets.inbox().at(0.5))"
    name = lab.write("again.ipynb", "import metricslab as ml\nml.explore.separation()", two)
    with lab.open(name) as notebook:
        notebook.run_all()
        count = "len(__import__('ipywidgets').widgets.widget._instances)"
        before = notebook.ask(count)
        for _ in range(3):
            cell = notebook.run(1)
        assert notebook.ask(count) == before
        expect(cell.locator(LIVE)).to_have_count(2)
        cell = notebook.cell(0)
        cell.locator(".noUi-handle").press("ArrowRight")
        expect(cell.locator(f"{LIVE} p:visible")).to_contain_text("+1.25")
