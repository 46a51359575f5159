"""The metricslab command: what it copies, what it asks of JupyterLab, and the real thing."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from jupyterlab.labapp import LabApp
from nbformat import v4

from metricslab.tools import cli, launcher

ROOT = Path(__file__).parents[1]
FIRST = "00_start_here.ipynb"
NAMES = [FIRST, "01_accuracy.ipynb", f"zh/{FIRST}"]


def files_in(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def launches(tmp_path, monkeypatch):
    """Three small lessons, and a list that gets JupyterLab's arguments in place of a launch."""
    for name in [*NAMES, f".ipynb_checkpoints/{FIRST}"]:
        path = tmp_path / "originals" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(name.encode())
    calls = []
    monkeypatch.setattr(launcher, "ORIGINALS", tmp_path / "originals")
    monkeypatch.setattr(LabApp, "launch_instance", calls.append)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.chdir(tmp_path)
    return calls


@pytest.mark.parametrize(
    "words, folder, lesson, options",
    [
        ("", "metricslab-lessons", FIRST, ""),
        ("--port 9999", "metricslab-lessons", FIRST, "--port 9999"),
        ("--port 9999 9999", "9999", FIRST, "--port 9999"),
        ("--port=9999 a/b -y", "a/b", FIRST, "--port=9999 -y"),
        ("--no-browser mine --lang zh", "mine", f"zh/{FIRST}", "--no-browser"),
        ("--lang=zh 课 --log-level WARN", "课", f"zh/{FIRST}", "--log-level WARN"),
        ("--allow-root mine --ServerApp.port 1", "mine", FIRST, "--allow-root --ServerApp.port 1"),
    ],
)
def test_open_copies_every_language_and_starts_in_one(launches, words, folder, lesson, options):
    cli.main(["open", *words.split()])
    root = Path(folder).resolve()
    assert files_in(root) == {name: name.encode() for name in NAMES}
    ours = [f"--ServerApp.root_dir={root}", f"--LabApp.default_url=/lab/tree/{lesson}"]
    assert launches == [ours + options.split()]


def test_edits_are_kept_and_named_and_missing_lessons_come_back(launches, capsys):
    cli.main(["open", "mine"])
    cli.main(["open", "mine"])
    assert "ipynb" not in capsys.readouterr().out
    Path("mine/zh", FIRST).write_bytes(b"my answers")
    Path("mine/01_accuracy.ipynb").unlink()
    cli.main(["open", "mine"])
    originals = {name: name.encode() for name in NAMES}
    assert files_in(Path("mine")) == originals | {f"zh/{FIRST}": b"my answers"}
    assert [word for word in capsys.readouterr().out.split() if "ipynb" in word] == [f"zh/{FIRST}"]


def notebook(text, code):
    return v4.writes(v4.new_notebook(cells=[v4.new_markdown_cell(text), v4.new_code_cell(code)]))


def test_older_lessons_are_told_from_answered_ones_and_an_update_keeps_them(launches, capsys):
    for name in NAMES:
        Path("originals", name).write_text(notebook("Click Check.", "..."))
    cli.main(["open", "mine"])
    old, answered = notebook("Edit the cell.", "42"), notebook("Click Check. My note.", "42")
    Path("mine", FIRST).write_text(old)
    Path("mine/00_start_here-old-1.ipynb").write_text("older still")
    Path("mine/01_accuracy.ipynb").write_text(answered)
    Path("mine/metricslab-progress.json").write_text("my progress")
    Path("mine/metricslab-homework.json").write_text("my homework")
    before = files_in(Path("mine"))
    capsys.readouterr()
    cli.main(["open", "mine"])
    printed = capsys.readouterr().out
    assert "--update" in printed and FIRST in printed and "01_accuracy" not in printed
    assert files_in(Path("mine")) == before
    Path("originals/review.ipynb").write_bytes(b"a new lesson")
    cli.main(["open", "mine", "--update"])
    assert "00_start_here-old-2.ipynb" in capsys.readouterr().out
    assert files_in(Path("mine")) == before | {
        FIRST: Path("originals", FIRST).read_bytes(),
        "00_start_here-old-2.ipynb": old.encode(),
        "review.ipynb": b"a new lesson",
    }


def test_opening_a_translations_folder_opens_the_lessons_around_it(launches):
    cli.main(["open", "mine"])
    before = files_in(Path("mine"))
    cli.main(["open", "mine/zh", "--lang", "zh", "--update"])
    assert files_in(Path("mine")) == before


@pytest.mark.parametrize("names", [[], NAMES], ids=["first copy", "update"])
def test_a_failed_write_changes_nothing(launches, monkeypatch, names):
    Path("mine/zh").mkdir(parents=True)
    for name in names:
        Path("mine", name).write_bytes(b"mine")

    def disk_fills(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", disk_fills)
    with pytest.raises(SystemExit, match="No space"):
        cli.main(["open", "mine", "--update"])
    assert files_in(Path("mine")) == dict.fromkeys(names, b"mine")


@pytest.mark.parametrize(
    "words, message",
    [
        ("open my lessons", "Pass one folder"),
        ("open originals", "holds the original lessons"),
        ("open originals/zh/new", "holds the original lessons"),
        ("open notes.txt", "is a file"),
        ("open notes.txt/new", "notes.txt"),
        ("open --port", "--port has no value"),
        ("open --lang zz", "invalid choice"),
        ("grade nowhere --class-code A --port 1", "unrecognized arguments: --port 1"),
        ("grade nowhere --class-code A", "nowhere"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(launches, tmp_path, capsys, words, message):
    Path("notes.txt").write_bytes(b"mine")
    before = files_in(tmp_path)
    with pytest.raises(SystemExit) as stop:
        cli.main(words.split())
    assert stop.value.code
    assert message in f"{stop.value.code}{capsys.readouterr().err}"
    assert (files_in(tmp_path), launches) == (before, [])


def test_a_checkout_uses_its_own_notebooks():
    assert launcher.ORIGINALS.samefile(ROOT / "notebooks")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel, built and unpacked outside the checkout."""
    site = tmp_path_factory.mktemp("site")
    (built,) = WheelBuilder(str(ROOT)).build(directory=str(site), versions=["standard"])
    with zipfile.ZipFile(built) as wheel:
        wheel.extractall(site)
    return site


@pytest.mark.parametrize(
    "folder, pattern",
    [
        ("notebooks", "*.ipynb"),
        ("metricslab/datasets", "*.npz"),
        ("metricslab/display", "controls.*s"),
        ("metricslab/locale", "*.mo"),
    ],
)
def test_the_wheel_carries_the_files_that_are_not_code(installed, folder, pattern):
    def found(top):
        return {path.relative_to(top) for path in top.rglob(pattern)}

    wanted = {path for path in found(ROOT / folder) if ".ipynb_checkpoints" not in path.parts}
    assert found(installed / "metricslab" / Path(folder).name) == wanted


def test_the_wheel_opens_real_jupyterlab_despite_the_users_own_kernel(installed, tmp_path):
    home = tmp_path / "home"
    (home / "kernels/python3").mkdir(parents=True)
    other = {"argv": ["another-python"], "display_name": "Other", "language": "python"}
    (home / "kernels/python3/kernel.json").write_text(json.dumps(other), encoding="utf-8")
    settings = {name: str(home) for name in ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR")}
    settings |= {"JUPYTER_PATH": str(home), "JUPYTER_RUNTIME_DIR": str(tmp_path / "runtime")}
    before = files_in(home)
    command = [sys.executable, "-m", "metricslab", "open", "my 课", "--lang=zh", "--allow-root"]
    # As on WSL, with a browser that only notes what it was asked to open, and an English console.
    (tmp_path / "browser.py").write_text("import sys; open('asked', 'w').write(sys.argv[1])")
    settings |= {"WSL_DISTRO_NAME": "Ubuntu", "BROWSER": f"'{sys.executable}' browser.py %s"}
    env = os.environ | settings | {"PYTHONPATH": str(installed), "PYTHONIOENCODING": "cp1252"}
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdin=subprocess.DEVNULL) as process:
        try:
            server = wait_for_server(process, tmp_path / "runtime")

            def get(path, token=server["token"]):
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(f"{server['url']}{path}?token={token}", timeout=60) as answer:
                    return answer.url, answer.read().decode()

            assert server["hostname"] == "localhost"
            with pytest.raises(urllib.error.HTTPError, match="403"):
                get("api/contents", token="")
            assert f"/lab/tree/zh/{FIRST}" in get("")[0]
            language = get("lab/api/settings/@jupyterlab/translation-extension:plugin")[1]
            assert json.loads(language)["schema"]["properties"]["locale"]["default"] == "zh_CN"
            assert json.loads(get("lab/api/translations/zh_CN")[1])["data"]
            assert json.loads(get(f"api/contents/{FIRST}")[1])["type"] == "notebook"
            assert json.loads(get("api/kernelspecs/python3")[1])["spec"]["argv"][0] == "python"
            news = json.loads(
                get("lab/api/settings/@jupyterlab/apputils-extension:notification")[1]
            )
            assert news["schema"]["properties"]["fetchNews"]["default"] == "false"
        finally:
            process.terminate()
    assert (tmp_path / "asked").read_text() == server["url"]  # no file, and no token
    assert files_in(tmp_path / "my 课") == files_in(installed / "metricslab/notebooks")
    assert {name: data for name, data in files_in(home).items() if name.endswith("json")} == before


def wait_for_server(process, runtime):
    for _ in range(1200):
        assert process.poll() is None, "JupyterLab stopped"
        # Jupyter writes its files and opens the browser a moment before it starts to listen.
        with suppress(OSError):
            if (runtime.parent / "asked").read_text():
                server = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())
                socket.create_connection(("localhost", server["port"])).close()
                return server
        time.sleep(0.1)
    pytest.fail("JupyterLab did not start")
