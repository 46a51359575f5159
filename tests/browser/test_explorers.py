"""The line that can be dragged and the guess that can be tapped, in a notebook and on a page."""

import nbformat
from playwright.sync_api import expect

import metricslab as ml
from metricslab.tools.web.page import document
from metricslab.tools.web.slider import slider

GUESS = """<div class="predict">

*Predict:* what happens to precision?

- It rises
- It **falls**
- It stays at $1/2$

</div>"""
PANEL = "svg[data-line-places]:visible"
SENTENCE = ".metricslab-layers p"


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def just_left_of(explorer, score):
    """A point in the panel beside that score's label, which is where its line falls."""
    x, y = middle(explorer.locator(PANEL).get_by_text(score, exact=True))
    return x - 5, y - 40


def drag_the_handle(explorer, score):
    mouse = explorer.page.mouse
    mouse.move(*middle(explorer.locator(".metricslab-handle:visible")))
    mouse.down()
    mouse.move(*just_left_of(explorer, score), steps=4)
    expect(explorer.locator(SENTENCE)).to_contain_text(f"At threshold {score}")
    mouse.up()


def test_in_a_notebook_a_guess_is_tapped_and_the_line_dragged_with_or_without_a_kernel(lab):
    code = 'import metricslab as ml\nml.explore.threshold(ml.datasets.inbox(), "mistakes")'
    path = lab.folder / lab.write("drag.ipynb", code)
    content = nbformat.read(path, 4)
    guess, later = (nbformat.v4.new_markdown_cell(GUESS) for _ in range(2))
    prose = [nbformat.v4.new_markdown_cell("words\n\n" * 20) for _ in range(8)]
    content.cells = [guess, *content.cells, *prose, later]
    nbformat.write(content, path)
    with lab.open(path.name) as notebook:
        keys, guess = notebook.page.keyboard, notebook.cell(0)
        expect(guess.get_by_role("listitem")).to_have_count(3)
        explorer = notebook.run(1).locator(".metricslab-explorer")
        explorer.locator(SENTENCE).wait_for()

        notebook.cell(0).locator("label").first.dblclick()
        expect(guess.get_by_role("radio", name="A It rises")).to_be_checked()
        keys.press("ArrowDown")
        expect(guess.get_by_role("radio", name="B It falls")).to_be_checked()
        expect(guess.locator(".cm-content")).to_be_hidden()

        notebook.cell(10).locator("label").last.click()  # first shown after the explorer
        expect(notebook.cell(0).get_by_role("radio", name="B It falls")).to_be_checked()

        notebook.cell(1)
        drag_the_handle(explorer, "0.84")
        expect(explorer.locator(".widget-readout")).to_have_text("0.84")
        keys.press("ArrowRight")
        expect(explorer.locator(SENTENCE)).to_contain_text("At threshold 0.91")

        notebook.shut_down()
        drag_the_handle(explorer, "0.24")
        notebook.page.mouse.move(*just_left_of(explorer, "0.62"))  # the button is up
        expect(explorer.locator(".widget-readout")).to_have_text("0.24")


def test_on_a_phone_a_finger_moves_the_line_sideways_and_the_page_up_and_down(lab):
    body = slider(ml.explore.threshold(ml.datasets.inbox(), "mistakes"))
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    with lab.browser.new_context(**phone) as context:
        page = context.new_page()
        page.set_content(document("drag", body + "<p>words</p>" * 50))
        explorer, devtools = page.locator("form"), context.new_cdp_session(page)

        def swipe(start, across, down):
            for step in range(11):
                point = {"x": start[0] + across * step / 10, "y": start[1] + down * step / 10}
                kind = "touchMove" if step else "touchStart"
                devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
            devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        page.touchscreen.tap(*just_left_of(explorer, "0.24"))
        expect(explorer.get_by_role("slider")).to_have_attribute("aria-valuetext", "0.24")
        start, end = just_left_of(explorer, "0.24"), just_left_of(explorer, "0.91")
        swipe(start, end[0] - start[0], 15)
        expect(explorer.locator(SENTENCE)).to_contain_text("At threshold 0.91")
        swipe(start, 8, -120)
        page.wait_for_function("scrollY > 50")
        expect(explorer.locator(SENTENCE)).to_contain_text("At threshold 0.91")
