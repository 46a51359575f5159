"""What JupyterLab's keys and threads, and another front end's boxes, may not do to a lesson."""

import string

import pytest
from playwright.sync_api import expect

from metricslab.display import live
from tests.browser.lab import KERNEL, PANEL

EXERCISE = 'import metricslab as ml\nml.exercise("first-try")'
STRAY = ["4", "UURURU", "dd", "x", "m", "0.00", "ii", string.printable[:95]]


@pytest.mark.parametrize("next_cell", ["markdown", "code"])
def test_an_answer_typed_outside_its_box_changes_nothing(lab, next_cell):
    with lab.open(lab.write(f"{next_cell}.ipynb", EXERCISE, "'next'", "'last'")) as notebook:
        page = notebook.page
        notebook.cell(1)
        notebook.command(f"notebook:change-cell-to-{next_cell}")
        notebook.run(1)
        notebook.command("notebook:copy-cell")  # so that V has something to paste
        cell = notebook.cell(0)
        cell.locator(".cm-content").click()
        page.keyboard.press("Shift+Enter")
        cell.locator("input[type=text]").wait_for()
        cells = f"{PANEL}.content.widgets.map(c => [c.model.type, c.model.sharedModel.source])"
        before = page.evaluate(cells)
        page.evaluate(
            """() => {
                window.commandsRun = new Set();
                jupyterapp.commands.commandExecuted.connect((_, {id}) => commandsRun.add(id));
            }"""
        )
        for answer in STRAY:
            for key in [*answer, "Enter"]:
                page.keyboard.press(f"Shift+{key}" if key.isupper() else key)
            assert page.evaluate(cells) == before, answer
        harmless = ["copy-cell", "move-cursor-up", "move-cursor-down"]
        harmless += ["extend-marked-cells-above", "extend-marked-cells-below"]
        assert set(page.evaluate("[...commandsRun]")) == {f"notebook:{name}" for name in harmless}

        # A cell can still be edited without a mouse.
        notebook.cell(2).focus()
        page.keyboard.press("F2")
        page.keyboard.type("#")
        assert notebook.sources()[2] == "#'last'"


BUTTON = """import ipywidgets, threading, time
from metricslab.display import live
events, button = [], ipywidgets.Button()
button.on_click(lambda button: events.append(threading.current_thread().name))
live.show("", "", button);"""

# A click as JupyterLab 4.4 sends it by default: to a subshell, which ipykernel 6 does not have.
CLICK_DURING_A_CELL = f"""async id => {{
    const kernel = {KERNEL};
    const subshell = kernel.supportsSubshells && await kernel.requestCreateSubshell({{}}).done;
    const cell = kernel.requestExecute({{code: 'time.sleep(0.5); events.append("cell")'}});
    await new Promise(started => {{ cell.onIOPub = started }});
    const click = kernel.sendShellMessage({{
        channel: 'shell', metadata: {{}}, parent_header: {{}},
        header: {{
            ...cell.msg.header, msg_id: 'click', msg_type: 'comm_msg',
            subshell_id: subshell ? subshell.content.subshell_id : null,
        }},
        content: {{comm_id: id, data: {{method: 'custom', content: {{event: 'click'}}}}}},
    }});
    await Promise.all([cell.done, click.done]);
}}"""


def test_a_callback_waits_for_the_running_cell_and_runs_on_its_thread(lab):
    with lab.open(lab.write("threads.ipynb", BUTTON)) as notebook:
        notebook.run_all()
        assert notebook.page.evaluate(f"{KERNEL}.commsOverSubshells") == "disabled"
        notebook.page.evaluate(CLICK_DURING_A_CELL, notebook.ask("button.model_id").strip("'"))
        assert notebook.ask("events") == "['cell', 'MainThread']"


BOXES = {
    "JupyterLab": '<div class="jp-OutputArea-child"><div class="jp-RenderedHTML">{}</div></div>',
    "VS Code": '<div class="output_container"><div class="output"><div>{}</div></div></div>',
}


@pytest.mark.parametrize("boxes", BOXES.values(), ids=BOXES)
def test_the_still_or_the_widget_shows_but_never_both(lab, boxes):
    still = live._output("still", "")["text/html"]
    with lab.browser.new_page() as page:
        for second, shown in [('<p class="metricslab-live">live</p>', "live"), ("dead", "still")]:
            page.set_content("".join(map(boxes.format, ["before", still, second, "after"])))
            expect(page.locator("body")).to_have_text(f"before {shown} after", use_inner_text=True)
