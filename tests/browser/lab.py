"""Real JupyterLab, started as `metricslab open` starts it, in real Chromium.

Set BINDER_PYTHON to the Python of an environment in which binder/postBuild has run, and that
environment's JupyterLab is started instead, as Binder starts it.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

from playwright.sync_api import sync_playwright

from metricslab.tools.launcher import copy_to

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
BINDER = os.environ.get("BINDER_PYTHON")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PANEL = "jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Lab:
    """A server on a fresh copy of the lessons in `folder`, and a browser to visit it with."""

    def __init__(self, folder, server, port, token, browser):
        self.folder, self.server, self.port = folder, server, port
        self.token, self.browser = token, browser

    def api(self, path, method="GET"):
        url = f"http://127.0.0.1:{self.port}/api/{path}?token={self.token}"
        with urllib.request.urlopen(
            urllib.request.Request(url, method=method), timeout=30
        ) as reply:
            return json.loads(reply.read() or "null")

    def write(self, name, *sources):
        """Add a notebook of these code cells to the folder."""
        from nbformat import v4

        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = v4.new_notebook(cells=list(map(v4.new_code_cell, sources)), metadata=kernel)
        (self.folder / name).write_text(v4.writes(notebook), encoding="utf-8")
        return name

    @contextmanager
    def open(self, name, port=None, height=720, width=1280):
        """A notebook in a new window, with a new kernel that ends with the block."""
        context = self.browser.new_context(viewport={"width": width, "height": height})
        try:
            page = context.new_page()
            page.set_default_timeout(60_000)
            place = f"lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}"
            page.goto(f"http://127.0.0.1:{port or self.port}/{place}")
            notebook = Notebook(page, self)
            notebook.wait_until_idle()
            page.locator("#jupyterlab-splash").wait_for(state="detached")
            yield notebook
        finally:
            context.close()
            for session in self.api("sessions"):
                if session["path"] == name:
                    self.api(f"sessions/{session['id']}", "DELETE")


class Notebook:
    def __init__(self, page, lab=None):
        self.page, self.lab = page, lab

    def wait_until_idle(self):
        self.page.wait_for_function(
            f"""() => {{
                const kernel = window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus == 'connected' && kernel.status == 'idle';
            }}"""
        )

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def sources(self):
        return self.page.evaluate(f"{PANEL}.content.widgets.map(c => c.model.sharedModel.source)")

    def find(self, text):
        """The index of the first cell whose source holds the text."""
        return next(i for i, source in enumerate(self.sources()) if text in source)

    def cell(self, index):
        """Select a cell, bring it into view and return its locator."""
        self.page.evaluate(
            f"""async index => {{
                {PANEL}.content.deselectAll();
                {PANEL}.content.activeCellIndex = index;
                await {PANEL}.content.scrollToItem(index, 'start');
            }}""",
            index,
        )
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def edit(self, index, source):
        script = f"([i, text]) => {PANEL}.content.widgets[i].model.sharedModel.setSource(text)"
        self.page.evaluate(script, [index, source])

    def run(self, index):
        cell = self.cell(index)
        self.command("notebook:run-cell")
        return cell

    def run_all(self):
        self.command("notebook:run-all-cells")

    def outputs(self, index):
        return self.page.evaluate(f"i => {PANEL}.content.widgets[i].model.outputs?.toJSON()", index)

    def errors(self):
        outputs = (o for i in range(len(self.sources())) for o in self.outputs(i) or [])
        return [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]

    def ask(self, expression):
        """The value of a Python expression in the notebook's kernel, as text."""
        return self.page.evaluate(
            f"""async code => {{
                const request = {{code: '', silent: true, user_expressions: {{value: code}}}};
                const kernel = {KERNEL};
                const reply = await kernel.requestExecute(request).done;
                return reply.content.user_expressions.value.data['text/plain'];
            }}""",
            expression,
        )

    def restart(self):
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
        self.wait_until_idle()

    def shut_down(self):
        """End the kernel from outside the page, as Binder does when it is idle."""
        self.lab.api(f"kernels/{self.page.evaluate(KERNEL + '.id')}", "DELETE")

    def save(self):
        self.page.evaluate(f"{PANEL}.context.save()")


@contextmanager
def running(scratch, *more_options):
    """Start everything under the folder `scratch`, clear of the user's own Jupyter settings."""
    folder, port, token = scratch / "lessons", free_port(), secrets.token_hex(16)
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
    environment = os.environ | {name: str(scratch / name.lower()) for name in homes}
    environment.pop("METRICSLAB_PROGRESS", None)
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root"]
    options += ["--LabApp.expose_app_in_browser=True", "--ServerApp.port_retries=0"]
    command = [sys.executable, "-m", "metricslab", "open", str(folder)]
    if BINDER:
        copy_to(folder)
        command = [BINDER, "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"]
    with open(scratch / "server.log", "wb") as log, sync_playwright() as playwright:
        server = subprocess.Popen(
            [*command, *options, *more_options],
            env=environment | {"JUPYTER_TOKEN": token},
            stdout=log,
            stderr=log,
        )
        try:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            lab = Lab(folder, server, port, token, browser)
            for _ in range(600):
                with suppress(OSError):
                    lab.api("status")
                    break
                assert server.poll() is None, (scratch / "server.log").read_text("utf-8")
                time.sleep(0.1)
            yield lab
        finally:
            server.terminate()
            server.wait(30)
