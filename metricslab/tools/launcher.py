"""Give a learner their own copy of the lessons, and open it in JupyterLab."""

import argparse
import json
import os
import sys
import webbrowser
from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Thread

from metricslab import output
from metricslab.exercises.store import lessons_folder
from metricslab.language import _, languages, speaking

PACKAGE = Path(__file__).resolve().parents[1]
SETTINGS = PACKAGE / "tools" / "jupyter"
# A wheel carries the notebooks inside the package; in a checkout they lie beside it.
ORIGINALS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
FIRST = "00_start_here.ipynb"
DEFAULT_FOLDER = "metricslab-lessons"
SNAP_BROWSERS = ("/snap/bin/firefox", "/snap/bin/chromium", "/snap/bin/brave")


def add_commands(commands: argparse._SubParsersAction) -> None:
    """Add `metricslab open` to the command line."""
    opener = commands.add_parser(
        "open",
        help="copy the lessons to a folder and open them in JupyterLab",
        usage="%(prog)s [FOLDER] [--lang LANG] [--update] [jupyter lab options]",
        description=f"Copy the lessons to FOLDER (default: ./{DEFAULT_FOLDER}) and open them in "
        "JupyterLab. A file that is already there is never overwritten. Other options, such as "
        "--port 9999 or --no-browser, go to jupyter lab.",
        allow_abbrev=False,
    )
    opener.add_argument(
        "--lang", choices=languages(), default="en", help="the language to start in (default: en)"
    )
    opener.add_argument(
        "--update", action="store_true", help="get the newest lessons, and keep the older ones too"
    )
    opener.set_defaults(run=_open, others=[])


def _open(arguments: argparse.Namespace) -> None:
    # jsonschema does without this checker of addresses, which takes a second to import.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    folder, options = _folder_and_options(arguments.others)
    root = lessons_folder(Path(os.path.expanduser(folder)).resolve())
    with speaking(arguments.lang):
        older = _older_copies(root)  # first, since what is copied now needs no comparing
        copy_to(root)
        if older and arguments.update:
            kept = output.write(older, overwrite=True, keep_earlier=True)
            message = _(
                "You now have the newest lessons, and your progress is kept. Your earlier copies, "
                "with all that you typed in them, are now called:"
            )
            _print_files(message, kept, root)
        elif older:
            message = _(
                "These lessons are older than metricslab's own, or their text was changed. For the "
                "new ones, run this again with --update. That keeps your copies and your progress."
            )
            _print_files(message, older, root)
        message = _(
            "Starting JupyterLab. If no lesson opens, paste the http:// address below into your "
            "browser. Keep this window open, and press Ctrl+C here when you have finished."
        )
        print(message, flush=True)
    open_in_jupyterlab(root, arguments.lang, options)


def _print_files(message: str, paths: Iterable[Path], root: Path) -> None:
    print(message)
    for path in paths:
        print(" ", path.relative_to(root).as_posix())


def _folder_and_options(words: list[str]) -> tuple[str, list[str]]:
    """Tell FOLDER from JupyterLab's options: only its flags, like --no-browser, take no value."""
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    flags = LabApp.flags | ServerApp().flags
    folders, options = [], []
    rest = iter(words)
    for word in rest:
        if not word.startswith("-"):
            folders.append(word)
        elif "=" in word or word.lstrip("-") in flags:
            options.append(word)
        elif (value := next(rest, None)) is not None:
            options += [word, value]
        else:
            raise ValueError(f"{word} has no value, or is not an option. See jupyter lab --help.")
    if len(folders) > 1:
        raise ValueError(f"Pass one folder, not {folders}. Put a name with spaces in quotes.")
    return folders[0] if folders else DEFAULT_FOLDER, options


def copy_to(folder: Path) -> None:
    """Copy whatever the folder lacks."""
    if folder.is_relative_to(ORIGINALS):
        raise ValueError(f"{ORIGINALS} holds the original lessons. Pass a folder outside it.")
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Pass a folder, new or old.")
    missing = {
        copy: original.read_bytes()
        for copy, original in _originals(folder)
        if not os.path.lexists(copy)
    }
    output.write(missing, overwrite=False)  # half a lesson would pass for the learner's work


def _older_copies(folder: Path) -> dict[Path, bytes]:
    """The folder's files that are out of date, each with its newest content."""
    newest = {
        copy: original.read_bytes() for copy, original in _originals(folder) if copy.is_file()
    }
    return {copy: new for copy, new in newest.items() if _is_older(copy.read_bytes(), new)}


def _originals(folder: Path) -> Iterator[tuple[Path, Path]]:
    """For each file of the lessons, its place in the folder and its original."""
    for original in sorted(ORIGINALS.rglob("*")):
        name = original.relative_to(ORIGINALS)
        if original.is_file() and not any(part.startswith(".") for part in name.parts):
            yield folder / name, original


def _is_older(copy: bytes, original: bytes) -> bool:
    """A learner changes a lesson's code and outputs, so only its text tells its age."""
    try:
        text = "".join(_paragraphs(copy))
        return any(paragraph not in text for paragraph in _paragraphs(original))
    except (ValueError, LookupError, TypeError):  # not a notebook
        return copy != original


def _paragraphs(notebook: bytes) -> list[str]:
    cells = json.loads(notebook)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]


def open_in_jupyterlab(root: Path, language: str, options: list[str]) -> None:
    """Run JupyterLab on a copy of the lessons until the learner stops it."""
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp

    class SignInFirst(ServerApp):
        """Opens the sign-in page. An address with the token would show in the process list."""

        def launch_browser(self) -> None:
            Thread(target=webbrowser.open, args=[self.connection_url]).start()

    # Jupyter passes the token in a file, which a snap browser, or Windows' from WSL, cannot read.
    if "WSL_DISTRO_NAME" in os.environ or any(map(os.path.exists, SNAP_BROWSERS)):
        LabApp.serverapp_class = SignInFirst
    # For this run only, Jupyter looks first in our jupyter/ folder, for its settings and for a
    # kernel that runs the bare word "python", which Jupyter takes to mean its own Python.
    for variable in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
        paths = [SETTINGS / language, SETTINGS, os.environ.get(variable)]
        os.environ[variable] = os.pathsep.join(str(path) for path in paths if path)
    start = f"/lab/tree/{FIRST}" if language == "en" else f"/lab/tree/{language}/{FIRST}"
    LabApp.launch_instance(
        [f"--ServerApp.root_dir={root}", f"--LabApp.default_url={start}", *options]
    )
