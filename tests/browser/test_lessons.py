import pytest
from nbformat import v4
from playwright.sync_api import expect

import metricslab as ml
from metricslab.explore.frames import STYLE
from metricslab.plot.picture import LEAST, NARROW, Picture
from tests import notebooks
from tests.drawn import forms

LIVE, STILL = ".metricslab-explorer", ".metricslab-still"
ROOM = 595  # what JupyterLab's bars leave of a 720-pixel screen

# Each label that is small, leaves its panel or runs into another, as the browser really sets it.
FAULTS = """() => [...document.querySelectorAll('section')].flatMap(section => {
    const labels = [...section.querySelectorAll('text')].filter(label => label.getBBox().width)
        .map(label => [label, label.getBoundingClientRect()]);
    const overlap = (a, b) => [['left', 'right'], ['top', 'bottom']]
        .map(([from, to]) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]));
    // A label's box is higher than its letters.
    const spare = label => label.hasAttribute('transform') ? [4.5, 1] : [1, 4.5];
    return labels.flatMap(([label, box], i) => {
        const panel = label.ownerSVGElement, [x, y] = spare(label);
        const [across, down] = overlap(box, panel.getBoundingClientRect());
        const size = label.getAttribute('font-size') * panel.getScreenCTM().a;
        return [
            size < 11 && 'is small',
            label.textContent.includes('…') && 'is cut short',
            (across < box.width - x / 2 || down < box.height - y / 2) && 'is clipped',
            ...labels.slice(0, i).map(([other, its]) => {
                const [across, down] = overlap(box, its);
                return across > x && down > y && `runs into ${other.textContent}`;
            }),
        ].filter(Boolean).map(fault => `${section.title}: ${label.textContent} ${fault}`);
    });
})"""


def sections(name):
    """A lesson's stills, and its explorers at every fourth stop. All the stops are drawn."""
    with notebooks.language_of(name):
        for index, shown in notebooks.shown(name).items():
            for picture in forms(shown) if isinstance(shown, Picture) else []:
                width = NARROW if picture.width == NARROW else LEAST
                yield f'<section title="{name} {index}" style="width:{width}px">{picture.svg()}'
        for index, explorer in notebooks.explorers(name).items():
            drawn = explorer.frames()
            assert len(set(drawn.frames[-1])) == len(drawn.labels)
            for frame in [*drawn.frames[-1][:-1:4], drawn.frames[-1][-1]]:
                yield (
                    f'<section title="{name} {index}" class="metricslab-layers">'
                    f"<div>{drawn.backdrop}</div><div>{frame}</div>"
                )


def test_in_every_lesson_the_text_is_readable_and_each_picture_fits_the_screen(lab):
    body = "</section>".join(section for name in notebooks.LESSONS for section in sections(name))
    heights = """() => [...document.querySelectorAll('[role=img]')].map(p => p.offsetHeight)"""
    with lab.browser.new_context() as context:
        page = context.new_page()
        page.set_content(f"<style>{STYLE}</style><body style='margin:0'>{body}")
        for width in (NARROW, LEAST):  # where each layout is at its smallest
            page.set_viewport_size({"width": width, "height": 720})
            assert sorted(set(page.evaluate(FAULTS))) == []
            assert max(page.evaluate(heights)) < ROOM - 60  # with the slider above it


def test_every_lessons_markdown_renders(lab):
    cells = [cell for name in notebooks.LESSONS for cell in notebooks.cells(name)]
    prose = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    notebook = v4.reads((lab.folder / lab.write("prose.ipynb")).read_text("utf-8"))
    notebook.cells = [v4.new_markdown_cell(prose)]
    (lab.folder / "prose.ipynb").write_text(v4.writes(notebook), encoding="utf-8")
    with lab.open("prose.ipynb") as notebook:
        expect(notebook.page.locator(".jp-MarkdownOutput")).to_contain_text("Accuracy")
        assert "**" not in notebook.page.locator(".jp-MarkdownOutput").text_content()


def expect_still(cell):
    picture = cell.locator(f"{STILL} img").first
    expect(picture).to_be_visible()
    assert picture.get_attribute("alt") and picture.evaluate("img => img.naturalWidth")
    assert picture.bounding_box()["width"] >= LEAST / 2
    assert "model not found" not in cell.inner_text() and "widget" not in cell.inner_text()


def expect_in_line(cell):
    backdrop, moving = (p.bounding_box() for p in cell.locator(".metricslab-panels").all())
    assert moving == pytest.approx(backdrop, abs=0.5)


@pytest.mark.parametrize(("name", "width"), [("04_f1.ipynb", 1280), ("zh/04_f1.ipynb", 800)])
def test_a_lesson_from_first_opening_through_a_restart_to_reopening(lab, name, width):
    explorers = notebooks.explorers(name)
    last, counts = next((i, e) for i, e in explorers.items() if e.choice)
    with lab.open(name, width=width) as notebook, notebooks.language_of(name):
        keys = notebook.page.keyboard
        expect_still(notebook.cell(last))
        notebook.run_all()
        assert not notebook.errors()
        for index in (min(explorers), last):
            cell = notebook.cell(index)
            cell.locator(".cm-content").click()
            earlier = cell.locator(LIVE).element_handle()
            keys.press("Shift+Enter")
            earlier.wait_for_element_state("hidden")
            cell.locator(f"{LIVE} p").wait_for()
            notebook.page.wait_for_timeout(700)  # time for the page to stop scrolling
            expect(cell.locator(STILL)).to_be_hidden()
            expect(cell.locator(LIVE)).to_be_in_viewport(ratio=0.99)
            assert cell.locator(".noUi-base").bounding_box()["width"] >= 220
            expect_in_line(cell)

        sentence, readout = cell.locator(f"{LIVE} p"), cell.locator(".widget-readout")
        cell.locator(".metricslab-layers").click()
        keys.press("ArrowRight")
        expect(sentence).to_have_text(counts.sentence(5, "tp"))
        readout.focus()
        keys.insert_text("7")
        expect(readout).to_have_text("+5")
        notebook.save()

        notebook.restart()
        cell.get_by_role("button", name="FN", exact=True).click()
        keys.press("ArrowRight")
        expect(sentence).to_have_text(counts.sentence(10, "fn"))
        expect_in_line(cell)
        icons = "all => all.map(e => getComputedStyle(e, '::before').display)"
        assert set(cell.locator(".jupyter-widgets-disconnected").evaluate_all(icons)) == {"none"}
    with lab.open(name, width=width) as notebook:
        notebook.page.wait_for_timeout(1000)  # time for the dead widgets to report themselves
        expect_still(notebook.cell(last))


def test_running_a_cell_again_leaks_no_widgets_and_spares_other_cells(lab):
    two = "display(ml.explore.means())\nml.explore.counts(ml.datasets.inbox().at(0.5))"
    name = lab.write("again.ipynb", "import metricslab as ml\nml.explore.separation()", two)
    with lab.open(name) as notebook:
        notebook.run_all()
        count = "len(__import__('ipywidgets').widgets.widget._instances)"
        before = notebook.ask(count)
        for _ in range(2):
            cell = notebook.run(1)
        assert notebook.ask(count) == before
        assert notebook.ask("sorted(Out)") == "[1, 2, 3, 4]"
        expect(cell.locator(f"{LIVE} p")).to_have_count(2)
        expect(cell.locator(f"{LIVE} p").first).to_have_text(ml.explore.means().sentence(50))
        cell = notebook.cell(0)
        cell.locator(".noUi-handle").press("ArrowRight")
        expect(cell.locator(f"{LIVE} p")).to_contain_text("+1.25")
