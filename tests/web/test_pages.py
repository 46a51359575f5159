"""The pages, opened from a folder on disk."""

import html
import json
import random
from contextlib import closing
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import metricslab as ml
from metricslab.exercises.draws import variants
from metricslab.exercises.kinds import Compute, FindThreshold
from metricslab.exercises.ranges import verdicts
from metricslab.questions import EXERCISES
from tests.web.browsers import PHONE

BY_HAND = "#precision-by-hand"
RIGHT_ARROW, ENTER = "\ue014", "\ue007"  # as WebDriver writes them


@pytest.fixture
def phone(chromium):
    """A page that fails the test if its script fails, or if it asks for anything but a page."""
    with closing(chromium.new_context(**PHONE)) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.resource_type == "document" or faults.append(r.url))
        yield page
        assert not faults


def answer(form, typed):
    form.get_by_role("textbox").fill(typed)
    form.get_by_role("textbox").press("Enter")
    return form.locator(".reply").inner_text()


def test_a_slider_shows_the_notebooks_frames_by_key_and_touch(site, phone):
    phone.goto((site / "03 smoke.html").as_uri())
    explorer = ml.explore.counts(ml.Confusion(tp=5, fp=2, fn=3, tn=10))
    slider = phone.locator(".slider").first
    sentence, track = slider.locator("[aria-live] p"), slider.get_by_role("slider")
    sentence.tap()
    phone.keyboard.press("ArrowRight")
    assert sentence.inner_text() == explorer.sentence(explorer.slider.stops[1], "tp")
    slider.get_by_label("FN").tap()
    track.tap(position={"x": track.bounding_box()["width"] - 2, "y": 20})
    assert sentence.inner_text() == explorer.sentence(explorer.slider.stops[-1], "fn")

    sentence.evaluate("e => scrollBy(0, e.getBoundingClientRect().top - 250)")
    expect(track).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (740, 360)])
def test_full_screen_asks_the_question_and_follows_a_clicker(site, chromium, width, height):
    with closing(chromium.new_page(viewport={"width": width, "height": height})) as page:
        page.goto((site / "03 smoke.html").as_uri())
        first, second = page.locator(".slider").all()
        guess, explanation = page.locator(".predict"), page.get_by_text("It raises both")
        first.get_by_role("button", name="Full screen").click()
        expect(first.get_by_role("slider")).to_be_focused()
        expect(explanation).to_be_hidden()
        first.get_by_text("Explain").click()
        for part in (guess, first.locator(".metricslab-layers"), explanation):
            expect(part).to_be_in_viewport(ratio=0.999)
        start = second.get_by_role("slider").input_value()
        for key, form in [("PageDown", second), ("PageDown", second), ("PageUp", first)]:
            page.keyboard.press(key)
            expect(form.locator(".full")).to_be_in_viewport(ratio=0.999)
        assert second.get_by_role("slider").input_value() == start
        expect(explanation).to_be_hidden()
        page.keyboard.press("Escape")
        expect(page.locator("main > .predict ~ .slider + details")).to_have_count(1)


def test_tab_brings_a_sliders_picture_into_view(site, chromium):
    with closing(chromium.new_page(viewport={"width": 1366, "height": 650})) as page:
        page.goto((site / "02_precision.html").as_uri())
        slider = page.locator(".slider").first
        slider.get_by_role("slider").focus()
        page.keyboard.press("Shift+Tab")
        slider.evaluate("form => scrollBy(0, form.getBoundingClientRect().top - 580)")
        page.keyboard.press("Tab")
        expect(slider).to_be_in_viewport(ratio=0.999)


def test_the_other_language_opens_at_the_same_section(site, phone):
    phone.goto((site / "02_precision.html").as_uri())
    phone.locator("h2").nth(2).evaluate("heading => heading.scrollIntoView()")
    expect(phone.get_by_role("link", name="中文")).to_be_in_viewport()
    phone.get_by_role("link", name="中文").tap()
    phone.wait_for_url("**/zh/*")
    expect(phone.locator("h2").nth(2)).to_be_in_viewport()


def test_progress_of_format_1_still_counts(site, phone):
    stored = Path(__file__).with_name("progress_format_1.json").read_text(encoding="utf-8")
    phone.goto((site / "index.html").as_uri())
    key = "`metricslab ${new URL('.', location).pathname}`"
    phone.evaluate(f"stored => localStorage.setItem({key}, stored)", stored)
    phone.reload()
    expect(phone.locator("td [data-count] b")).to_have_text(["2", "2"])
    for name, form, typed in [("02_precision", BY_HAND, "0.857"), ("03 smoke", "main", "0.25")]:
        phone.goto((site / f"{name}.html").as_uri())
        expect(phone.locator(f"{form} [name=answer]").first).to_have_value(typed)
        expect(phone.locator(f"{form} .reply").first).to_contain_text("✓")


def test_exercises_with_the_same_words_have_their_own_answers(site, phone):
    phone.goto((site / "03 smoke.html").as_uri())
    first, second = phone.locator(".exercise", has_text="How many?").all()
    assert "✓" in answer(first, "4936") and "✗" in answer(second, "4936")
    expect(phone.locator(".tally .done")).to_have_text(["Exercise 2"])


def test_answers_are_checked_kept_and_shared_by_both_languages(site, phone):
    question = ml.exercise(BY_HAND[1:])
    phone.goto((site / "02_precision.html").as_uri())
    form = phone.locator(BY_HAND)
    mistake, value = next(iter(question.mistakes.items()))
    assert mistake in answer(form, f"{value:.3f}")
    for name, text in [("Hint", question.tip), ("Solution", question.working)]:
        form.get_by_role("button", name=name).tap()
        expect(form.locator(".reply")).to_contain_text(text)
    form.get_by_role("button", name="Try another").tap()
    typed = f"{variants(question)[1].answer:.1%}"
    assert "✓" in answer(form, typed)
    choice = phone.locator("#precision-slip")
    choice.locator(f"[value={ml.exercise('precision-slip').answer}]").tap()
    choice.get_by_role("button", name="Check").tap()

    phone.get_by_role("link", name="中文").tap()
    expect(form.get_by_role("textbox")).to_have_value(typed)
    expect(form.locator(".reply")).to_contain_text("✓")
    expect(phone.locator(".tally b")).to_have_text("2")
    phone.goto((site / "index.html").as_uri())
    expect(phone.locator(".go-on")).to_contain_text("Go on with 2. Precision")
    phone.once("dialog", lambda dialog: dialog.accept())
    phone.get_by_role("button", name="Start over").tap()
    expect(phone.locator(".go-on")).to_be_hidden()


def test_a_page_works_in_a_course_sites_frame_with_no_storage_and_no_forms(site, phone):
    page = html.escape((site / "03 smoke.html").read_text(encoding="utf-8"))
    phone.goto((site / "index.html").as_uri())
    phone.set_content(f'<iframe sandbox="allow-scripts" height="700" srcdoc="{page}"></iframe>')
    form = phone.frame_locator("iframe").locator(".exercise").first
    assert "That is recall." in answer(form, "5/8")


def ways_to_type(value, dice):
    for near in [value, *(value + dice.gauss(0, spread) for spread in (0.0006, 0.004, 0.02))]:
        for digits in (0, 1, 2, 3, 4, 16):
            yield from (f"{near:.{digits}f}", f"{near:.{digits}%}", f"{100 * near:.{digits}f}")
        bottom = dice.randint(1, 2000)
        yield from (f"{round(near * bottom)} / {bottom}", f"{near:.2f}".replace(".", ","))
    yield from (f"{value:,.0f}", f" {value:.3f} ".translate(str.maketrans("0.", "０。")))


def test_the_pages_lookup_agrees_with_the_judge(site, phone):
    phone.goto((site / "index.html").as_uri())
    dice, compared = random.Random(0), 0
    for q in (q for name in EXERCISES for q in variants(ml.exercise(name), 2)):
        if not isinstance(q, Compute | FindThreshold):
            continue
        values = [q.answer, *getattr(q, "mistakes", {}).values(), dice.random()]
        typed = [text for value in values for text in ways_to_type(value, dice)]
        typed += ["", "-1", ".5", "5.", "1/0", "0/0", "1,200", "1.2.3", "%", "constructor"]
        data = verdicts(q)
        found = phone.evaluate(
            """(json) => { const [set, typed] = JSON.parse(json);
              return typed.map((text) => set.verdicts.indexOf(verdictOn(set, text))); }""",
            json.dumps([data, typed]),
        )
        for text, place in zip(typed, found, strict=True):
            ours, judged = data["verdicts"][place], q.mark(text)
            assert ours["state"] == judged.state, (q.name, text)
            if isinstance(q, Compute):  # a threshold between stops lacks its line of counts
                assert ours["html"] == judged.card()._repr_html_(), (q.name, text)
        compared += len(typed)
    assert compared > 10_000


@pytest.mark.parametrize(
    ("name", "theme"),
    [("index.html", "light"), ("03 smoke.html", "light"), ("zh/02_precision.html", "dark")],
)
def test_a_page_fits_a_phone_and_axe_finds_nothing_serious(site, phone, name, theme):
    phone.emulate_media(color_scheme=theme)
    phone.goto((site / name).as_uri())
    phone.evaluate("all('[data-action=solution]').forEach((button) => button.click())")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    faults = Axe().run(phone).response["violations"]
    assert not [fault for fault in faults if fault["impact"] in ("serious", "critical")]


def test_printed_it_is_blank_and_has_its_explanations(site, phone):
    phone.goto((site / "03 smoke.html").as_uri())
    answer(phone.locator(".exercise").first, "0.25")
    phone.reload()
    parts = "details p, button, .box input, .reply > *, .screen-only"
    visible = "e.checkVisibility({visibilityProperty: true})"
    seen = f"all('{parts}').filter((e) => {visible}).map((e) => e.tagName)"
    assert set(phone.evaluate(seen)) == {"BUTTON", "INPUT", "DIV", "SPAN"}
    phone.emulate_media(media="print")
    assert phone.evaluate(seen) == ["P"]


def test_printed_tables_keep_the_colours_that_the_text_speaks_of(site, phone):
    phone.goto((site / "03 smoke.html").as_uri())
    phone.emulate_media(media="print")
    expect(phone.locator(".dataframe td")).to_have_css("-webkit-print-color-adjust", "exact")


def test_full_screen_on_a_phone_leaves_the_slider_room(site, phone):
    phone.goto((site / "02_precision.html").as_uri())
    phone.get_by_role("button", name="Full screen").first.tap()
    assert phone.locator(".full [type=range]").evaluate("slider => slider.offsetWidth") > 120


def test_a_saved_report_has_the_slider(tmp_path, phone):
    ml.report(ml.datasets.inbox()).save(tmp_path / "report.html")
    phone.goto((tmp_path / "report.html").as_uri())
    phone.get_by_role("slider").press("Home")
    explorer = ml.explore.threshold(ml.datasets.inbox(), "curves")
    expect(phone.locator("[aria-live] p")).to_have_text(explorer.sentence(explorer.slider.stops[0]))


def test_firefox_slides_checks_and_carries_progress_between_files(site, firefox):
    def text(selector):
        return firefox.evaluate(f"document.querySelector({selector!r}).innerText")

    firefox.goto((site / "02_precision.html").as_uri())
    before = text(".slider [aria-live] p")
    firefox.type("[type=range]", RIGHT_ARROW * 3)
    assert text(".slider [aria-live] p") != before
    firefox.type(f"{BY_HAND} input", f"{ml.exercise(BY_HAND[1:]).answer:.3f}{ENTER}")
    assert "✓" in text(f"{BY_HAND} .reply")
    firefox.evaluate("addEventListener('click', (event) => event.preventDefault())")
    firefox.goto(firefox.evaluate("const [home] = all('.top a'); home.click(); home.href"))
    assert "2. Precision" in text(".go-on:not([hidden])")
