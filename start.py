"""Install metricslab into .venv, if that is not done yet, and run it.

python start.py [FOLDER] [--lang zh] [jupyter lab options]
python start.py grade [metricslab grade arguments]
python start.py test [pytest arguments]
"""

import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED, UNFINISHED = VENV / "installed.txt", VENV / "unfinished"


def install(extra: str) -> None:
    """Use the network only when pyproject.toml asks for something that is not installed."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + f"\0{extra}".encode()
    if UNFINISHED.exists() or not PYTHON.exists():
        shutil.rmtree(VENV, ignore_errors=True)
        VENV.mkdir(exist_ok=True)
        UNFINISHED.touch()
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    elif INSTALLED.exists() and INSTALLED.read_bytes().startswith(wanted):
        return
    else:
        subprocess.call([PYTHON, "-m", "ensurepip"])  # another tool's .venv may have no pip
    if subprocess.call([PYTHON, "-m", "pip", "install", "--editable", f".{extra}"], cwd=ROOT):
        sys.exit("The installation failed: see above. Check your connection and run this again.")
    # A relative path survives a move, and Python 3.11 on Windows misreads one that is not ASCII.
    for link in VENV.glob("**/site-packages/*metricslab.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent), encoding="ascii")
    INSTALLED.write_bytes(wanted)
    UNFINISHED.unlink(missing_ok=True)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"metricslab needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    words = sys.argv[1:]
    if words[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        words = ["pytest", *words[1:]]
    else:
        install("")
        words = ["metricslab", *words] if words[:1] == ["grade"] else ["metricslab", "open", *words]
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    command = [str(PYTHON), "-P", "-m", *words]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for JupyterLab to answer
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
