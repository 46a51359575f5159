"""The web lessons on a slow phone, beside MLU-Explain's page on precision and recall.

python -m tests.benchmarks.site PEER [SITE]

PEER is the folder precision-recall/ of aws-samples/aws-mlu-explain. SITE is a site that is already
built; without it, one is built and timed. No request leaves this machine.
"""

import gzip
import mimetypes
import subprocess
import sys
import threading
import time
from collections import defaultdict
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit

from tests.benchmarks.table import HEADER, Row
from tests.web.browsers import PHONE, chromium

LINK = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 93_750}
# Ready: the page's scripts have run, and the frame after that has been drawn.
READY = """window.ready = new Promise((resolve) => addEventListener("DOMContentLoaded", () =>
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))))"""
# From the start of a frame, the time to answer and to lay out and paint that answer.
ANSWERS = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const timed = async (act) => {
    await frame(); await frame();
    const start = performance.now();
    act();
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  };
  const scrollTo = (element) => new Promise((r) => setTimeout(r, 100, element.scrollIntoView()));
  const sliders = [], checks = [];
  for (const input of document.querySelectorAll("[type=range]")) {
    await scrollTo(input);
    const times = [];
    for (const share of [0.1, 0.3, 0.5, 0.7, 0.9]) times.push(await timed(() => {
      input.value = Math.round(share * input.max);
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }));
    sliders.push(times);
  }
  for (const form of document.querySelectorAll(".exercise:has([name=answer])")) {
    await scrollTo(form);
    const times = [];
    for (const typed of ["a", "b", "0.5"]) {
      form.elements.answer.value = typed;
      times.push(await timed(() => form.querySelector("button").click()));
    }
    checks.push(times);
  }
  return { sliders, checks };
}"""
# The same for each move of a finger that takes the line to another stop.
DRAGS = """window.drags = [];
addEventListener("pointermove", () => (window.moved = performance.now()), true);
addEventListener("metricslab-drag", () => {
  const start = moved;
  requestAnimationFrame(() => setTimeout(() => drags.push(performance.now() - start)));
}, true);"""


@contextmanager
def serving(folder):
    """Yield a gzipping server's address, and the list of the sizes that it sends."""
    files = {
        f"/{path.relative_to(folder).as_posix()}": gzip.compress(path.read_bytes(), 6)
        for path in folder.rglob("*")
        if path.is_file()
    }
    sent = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            name = unquote(urlsplit(self.path).path)
            if name not in files:
                return self.send_error(404)
            sent.append(len(files[name]))
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "font/ttf")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", len(files[name]))
            self.end_headers()
            self.wfile.write(files[name])

        def handle(self):
            with suppress(ConnectionError):  # a visit ends as soon as the page is ready
                super().handle()

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", sent
        server.shutdown()


@contextmanager
def visit(browser, url):
    """A first visit on a slow phone. Yields the page, and the milliseconds until it was ready."""
    with closing(browser.new_context(**PHONE)) as context:
        page = context.new_page()
        page.add_init_script(READY)
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", LINK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(url, wait_until="domcontentloaded")
        yield page, page.evaluate("ready")


def dragged_lines(page):
    """For each threshold line, the milliseconds that each move took as a finger drew it along."""
    tools = page.context.new_cdp_session(page)

    def touch(kind, *points):
        tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(100)

    page.evaluate(DRAGS)
    for panel in page.locator("svg[data-line-places]:visible").all():
        panel.evaluate("panel => panel.scrollIntoView({block: 'center'})")
        box = panel.bounding_box()
        for i, share in enumerate([0.5, 0.8, 0.3, 0.7, 0.2, 0.6]):
            point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
            touch("touchMove" if i else "touchStart", point)
        touch("touchEnd")
        yield page.evaluate("drags.splice(0)")


def rows(peer, site):
    pages = sorted(path.relative_to(site).as_posix() for path in site.rglob("*.html"))
    ready, sizes, answers, theirs = {}, {}, defaultdict(list), float("inf")
    with chromium() as browser, serving(peer) as (there, fetched), serving(site) as (here, sent):
        for last in (False, True):  # each page's better visit counts, and the peer's best of four
            for name in pages:
                if name in (pages[0], pages[-1]):
                    fetched.clear()
                    with visit(browser, f"{there}/index.html") as (page, took):
                        assert page.locator("[type=range]").count(), f"{peer} is not the peer"
                        theirs, their_size = min(theirs, took), sum(fetched) / 1000
                sent.clear()
                with visit(browser, f"{here}/{name}") as (page, took):
                    ready[name], sizes[name] = min(took, ready.get(name, took)), sum(sent) / 1000
                    # On separate visits, so that neither warms the page up for the other.
                    timed = page.evaluate(ANSWERS) if last else {"drags": dragged_lines(page)}
                    for kind, controls in timed.items():
                        answers[kind] += [(median(each), each[0], name) for each in controls]
    for name in pages:
        yield Row("Ready to use", name, ready[name], "MLU-Explain", theirs, target=2)
    largest = max(pages, key=sizes.get)
    yield Row("Sent, gzipped", f"{largest}, the largest", sizes[largest], unit="KB", target=120)
    yield Row("Sent, gzipped", "MLU-Explain, until ready", their_size, unit="KB")
    for kind, controls in answers.items():
        usual, _, name = max(controls)
        yield Row(f"The slowest of {len(controls)} {kind}", name, usual, target=2000 / 60)
        first, name = max(control[1:] for control in controls)
        yield Row(f"The slowest first use of {kind}", name, first, target=2000 / 60)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    print(HEADER)
    with TemporaryDirectory() as scratch:
        if not sys.argv[2:]:
            start = time.perf_counter()
            command = [sys.executable, "-m", "metricslab", "site", "--out", scratch]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            took = time.perf_counter() - start
            print(Row("Building the site", "both languages", took, unit="s", target=60), flush=True)
        print(*rows(Path(sys.argv[1]), Path([*sys.argv[2:], scratch][0])), sep="\n")
