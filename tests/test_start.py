"""start.py, with real venv and pip, on a tiny stand-in project that needs no network."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
name = "metricslab"
version = "1"
dependencies = []
optional-dependencies = { test = ["absent-but-for-tests"] }
"""
BACKEND = r"""
import zipfile
from pathlib import Path

def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    if Path("offline").exists():
        raise OSError("no network")
    name, info = "metricslab-1-py3-none-any.whl", "metricslab-1.dist-info"
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as wheel:
        wheel.writestr("_metricslab.pth", str(Path.cwd()))
        wheel.writestr(f"{info}/RECORD", "")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(
            f"{info}/METADATA",
            "Metadata-Version: 2.1\nName: metricslab\nVersion: 1\nProvides-Extra: test\n",
        )
    return name
"""
ECHO = """
import json, os, shutil, sys
print(json.dumps([sys.prefix, shutil.which("pip"), os.getcwd(), __spec__.name, *sys.argv[1:]]))
sys.exit(3 if "fail" in sys.argv else 0)
"""


def test_the_life_of_a_checkout(tmp_path):
    """One story, since making a virtual environment takes seconds."""
    root = tmp_path / "my 课程"
    root.mkdir()
    shutil.copy(Path(__file__).parents[1] / "start.py", root)
    files = {"pyproject.toml": PYPROJECT, "backend.py": BACKEND}
    for name, text in (files | {"metricslab.py": ECHO, "pytest.py": ECHO}).items():
        (root / name).write_text(text, encoding="utf-8")

    def start(*words, online):
        (root / "offline").unlink(missing_ok=True) if online else (root / "offline").touch()
        return subprocess.run(
            [sys.executable, root / "start.py", *words],
            cwd=tmp_path,
            env=os.environ
            | {"PIP_NO_INDEX": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1", "PYTHONPATH": ""},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )

    def ran(*words, online):
        result = start(*words, online=online)
        assert result.returncode == 0, result.stderr
        prefix, pip, cwd, *command = json.loads(result.stdout.splitlines()[-1])
        assert Path(prefix).samefile(root / ".venv-2")
        assert Path(pip).parents[1].samefile(prefix)
        assert Path(cwd).samefile(root if command[0] == "pytest" else tmp_path)
        return command

    # Another system's .venv is left as it is.
    (root / ".venv/Scripts").mkdir(parents=True)
    (root / ".venv/Scripts/theirs").touch()

    # A first install that stops half way, even inside pip's own files, is done again.
    assert "The installation failed" in start(online=False).stderr
    next(root.glob(".venv-2/**/site-packages/pip/__main__.py")).unlink()
    assert ran("--lang", "zh", "a b", online=True) == ["metricslab", "open", "--lang", "zh", "a b"]

    # Testing needs more packages. Failing to get them does no harm to the lessons.
    assert "The installation failed" in start("test", online=False).stderr
    assert ran(online=False) == ["metricslab", "open"]
    in_parallel = ["-n2", "--dist=loadfile", "--no-loadscope-reorder"]
    assert ran("test", "-k", "a or b", online=True) == ["pytest", *in_parallel, "-k", "a or b"]

    # From now on everything works offline, even after a move.
    root = root.rename(tmp_path / "moved")
    for command in ("grade", "paper", "quiz", "site"):
        assert ran(command, "x", online=False) == ["metricslab", command, "x"]
    assert start("test", "fail", online=False).returncode == 3

    # Python skips a .pth file that macOS has hidden, which is as if it had gone.
    next(root.glob(".venv-2/**/*metricslab.pth")).unlink()
    (root / "pyproject.toml").write_text(PYPROJECT + "# only a comment", encoding="utf-8")
    assert ran(online=False) == ["metricslab", "open"]

    # New requirements are installed, and what the learner added stays.
    (root / ".venv-2/mine").touch()
    changed = PYPROJECT.replace("dependencies = []", 'dependencies = ["new"]')
    (root / "pyproject.toml").write_text(changed, encoding="utf-8")
    assert "Successfully installed metricslab" in start(online=True).stdout
    assert (root / ".venv-2/mine").exists()
    assert [path.name for path in (root / ".venv").rglob("*")] == ["Scripts", "theirs"]
