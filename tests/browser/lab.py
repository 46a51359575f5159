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
from contextlib import contextmanager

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
        self.spare_windows = {}  # by port

    def is_up(self):
        try:
            return bool(self.api("status"))
        except OSError:
            return False

    def start_afresh(self):
        """Leave nothing in the folder but the lessons as they ship."""
        for path in self.folder.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        copy_to(self.folder)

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
        """A notebook, read from its file, with a new kernel that ends with the block.

        JupyterLab takes seconds to load, so a window that is left tidy is used again.
        """
        port = port or self.port
        spare = self.spare_windows.pop(port, None)
        page = spare or self.browser.new_page()
        notebook = Notebook(page, self)
        try:
            page.set_default_timeout(60_000)
            page.set_viewport_size({"width": width, "height": height})
            if spare:
                notebook.command("docmanager:open", path=name)
            else:
                place = f"lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}"
                page.goto(f"http://127.0.0.1:{port}/{place}")
            notebook.wait_until_idle()
            page.locator("#jupyterlab-splash").wait_for(state="detached")
            yield notebook
            if port not in self.spare_windows and not page.locator(".jp-Dialog").count():
                page.evaluate("[...jupyterapp.shell.widgets('main')].forEach(w => w.dispose())")
                self.spare_windows[port] = page
        finally:
            if self.spare_windows.get(port) is not page:
                page.close()
            for session in self.api("sessions"):
                if session["path"] == name:
                    self.api(f"sessions/{session['id']}", "DELETE")
            for window in self.spare_windows.values():  # or it would join the ended session
                window.evaluate("jupyterapp.serviceManager.sessions.refreshRunning()")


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
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@contextmanager
def serving(command, scratch, browser, variables=None):
    """Run a command that serves scratch/lessons, clear of the user's own Jupyter settings."""
    port, token, log = free_port(), secrets.token_hex(16), scratch / "server.log"
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
    environment = os.environ | {name: str(scratch / name.lower()) for name in homes}
    environment |= {"JUPYTER_TOKEN": token} | (variables or {})
    environment.pop("METRICSLAB_PROGRESS", None)
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root"]
    options += ["--LabApp.expose_app_in_browser=True", "--ServerApp.port_retries=0"]
    with log.open("wb") as file:
        server = subprocess.Popen([*command, *options], env=environment, stdout=file, stderr=file)
    try:
        lab = Lab(scratch / "lessons", server, port, token, browser)
        deadline = time.monotonic() + 600  # start.py may have to install first
        while not lab.is_up():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.05)
        yield lab
    finally:
        for context in browser.contexts:
            context.close()
        server.terminate()
        server.wait(30)


@contextmanager
def running(scratch, *more_options):
    """A browser, and JupyterLab on a fresh copy of the lessons under the folder `scratch`."""
    folder = scratch / "lessons"
    command = [sys.executable, "-m", "metricslab", "open", folder]
    if BINDER:
        copy_to(folder)
        command = [BINDER, "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"]
    with chromium() as browser, serving([*command, *more_options], scratch, browser) as lab:
        yield lab
