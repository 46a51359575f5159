"""Install metricslab into .venv, if that is not done yet, and run it.

python start.py [FOLDER] [--lang zh] [--update] [jupyter lab options]
python start.py grade|paper|quiz|site [that command's arguments]
python start.py test [pytest arguments]
"""

import os
import shutil
import signal
import subprocess
import sys
import venv
from itertools import count
from pathlib import Path

ROOT = Path(__file__).resolve().parent
COMMANDS = ("open", "grade", "paper", "quiz", "site")
PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"
UNFINISHED = f"unfinished-{os.name}"
FIRST_USE = "import matplotlib.figure, ipykernel.kernelapp"


def choose_folder() -> Path:
    """.venv, unless that is another system's or has lost its Python. Then .venv-2, and so on."""
    folders = (ROOT / (f".venv-{n}" if n > 1 else ".venv") for n in count(1))
    return next(
        folder
        for folder in folders
        if not os.path.lexists(folder) or any((folder / f).exists() for f in (PYTHON, UNFINISHED))
    )


def requirements(extra: str) -> list[str]:
    import tomllib  # not at the top, where an old Python would fail before main() can say why

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"].get(extra, [])
    return ["metricslab", *project["dependencies"], *extras]


def install(folder: Path, extra: str) -> None:
    """Use the network only when pyproject.toml asks for something that is not installed."""
    python, record, unfinished = folder / PYTHON, folder / "installed.txt", folder / UNFINISHED
    needs = requirements(extra)
    # Most files are never imported. Python compiles the others when they are first used.
    pip = [str(python), "-m", "pip", "install", "--no-compile"]
    if unfinished.exists() or not python.exists():
        folder.mkdir(exist_ok=True)
        unfinished.touch()
        for part in [*folder.glob("**/site-packages/pip"), *folder.glob("**/pip-*.dist-info")]:
            shutil.rmtree(part)  # half a pip cannot repair itself
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        subprocess.call([*pip, "--upgrade", "pip"])  # a new pip saves more time than this takes
    elif record.exists() and set(needs) <= set(record.read_text("utf-8").splitlines()):
        return
    else:
        subprocess.call([python, "-m", "ensurepip"])  # another tool's .venv may have no pip
    offline = [*pip, "--no-index", *needs]  # succeeds if what is there already will do
    enough = record.exists() and subprocess.run(offline, capture_output=True).returncode == 0
    package = f".[{extra}]" if extra else "."
    if not enough and subprocess.call([*pip, "--editable", package], cwd=ROOT) != 0:
        sys.exit("The installation failed: see above. Check your connection and run this again.")
    # A relative path survives a move, and Python 3.11 on Windows misreads one that is not ASCII.
    for link in folder.glob("**/site-packages/*metricslab.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent), encoding="ascii")
    record.write_text("\n".join(needs), encoding="utf-8")
    unfinished.unlink(missing_ok=True)
    # While JupyterLab starts, a second core compiles these and lists the fonts.
    subprocess.Popen([python, "-c", FIRST_USE], cwd=ROOT, stderr=subprocess.DEVNULL)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"metricslab needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile afresh
    words, folder = sys.argv[1:], choose_folder()
    if words[:1] == ["test"]:
        install(folder, "test")
        os.chdir(ROOT)
        # On two cores, file by file, and in the given order: the slow browser tests come first.
        words = ["pytest", "-n2", "--dist=loadfile", "--no-loadscope-reorder", *words[1:]]
    else:
        install(folder, "")
        words = ["metricslab", *([] if words and words[0] in COMMANDS else ["open"]), *words]
    python = folder / PYTHON
    # PYTHONPATH too, since Python skips a .pth file that macOS has marked as hidden.
    for variable, first in {"PATH": python.parent, "PYTHONPATH": ROOT}.items():
        os.environ[variable] = os.pathsep.join(filter(None, [str(first), os.environ.get(variable)]))
    command = [str(python), "-P", "-m", *words]
    if os.name != "nt":
        os.execv(python, command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for JupyterLab to answer
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
