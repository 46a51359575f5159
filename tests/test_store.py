import errno
import json
import os
import subprocess
import sys

import pytest

from metricslab.exercises import store
from metricslab.exercises.store import Store

ONE, TWO = {"one": {"answer": "1"}}, {"two": {"answer": "二"}}


def new_kernel():
    return Store("test", ["answer"])


def test_both_languages_share_one_file(lessons_folder, monkeypatch):
    (lessons_folder / "01_accuracy.ipynb").touch()
    new_kernel().update(ONE)
    monkeypatch.setattr(store, "started_in", lessons_folder / "zh")
    assert new_kernel().update(TWO) == ONE | TWO
    assert json.loads((lessons_folder / "metricslab-test.json").read_bytes()) == {
        "metricslab-test": 1,
        "entries": ONE | TWO,
    }
    (lessons_folder / "01_accuracy.ipynb").unlink()  # now zh is just a folder's name
    assert store.lessons_folder(store.started_in) == lessons_folder / "zh"


def test_kernels_that_write_at_once_lose_nothing(lessons_folder):
    code = (
        "import os; from metricslab.exercises.store import Store; s = Store('test', ['answer'])\n"
        "print(flush=True); input()\n"
        "for n in range(40): s.update({f'{os.getpid()} {n}': {'answer': 'x'}})"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": lessons_folder}
    kernels = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(3)]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        os.write(kernel.stdin.fileno(), b"\n")
    for kernel in kernels:
        kernel.communicate()
    assert len(new_kernel().read()) == 120


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00",
        b"[]",
        b'{"metricslab-test": 1, "entries": {"one": {"ans',
        b'{"metricslab-test": "1", "entries": {}}',
        b'{"metricslab-test": 1, "entries": []}',
        b'{"metricslab-test": 1, "entries": {"one": {"answer": 1}}}',
        b'{"metricslab-other": 1, "entries": {}}',
        pytest.param(b"[" * 10**5, id="deep"),
    ],
)
def test_a_damaged_file_is_named_and_kept(lessons_folder, content):
    kept = new_kernel()
    kept.path.write_bytes(content)
    assert kept.read() == {} and "damaged" in kept.problem
    assert kept.update(ONE) == ONE == new_kernel().read() and "damaged" in kept.problem
    assert (lessons_folder / "metricslab-test-old-1.json").read_bytes() == content


@pytest.mark.parametrize("why", ["read-only", "newer"])
def test_a_file_that_must_not_change_is_left_and_answers_wait(lessons_folder, why):
    kept = new_kernel()
    content = json.dumps({kept.name: 2 if why == "newer" else 1, "entries": {}})
    kept.path.write_text(content)
    kept.path.chmod(0o444 if why == "read-only" else 0o644)
    assert kept.update(ONE) == ONE and why in kept.problem
    assert kept.path.read_text() == content
    kept.path.chmod(0o644)
    kept.path.unlink()
    assert kept.update(TWO) == ONE | TWO == new_kernel().read() and not kept.problem


def test_a_full_disk_keeps_the_old_file(lessons_folder, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    kept = new_kernel()
    kept.update(ONE)
    monkeypatch.setattr(os, "fsync", full)
    assert kept.update(TWO) == ONE | TWO and "No space" in kept.problem
    assert new_kernel().read() == ONE


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS])
def test_a_folder_with_no_flock_is_saved_in(lessons_folder, monkeypatch, code):
    def refuse(*arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    new_kernel().update(ONE)
    assert new_kernel().read() == ONE


def test_the_lock_of_a_kernel_that_was_killed_is_broken(lessons_folder, monkeypatch):
    monkeypatch.setattr(store, "LONGEST_WRITE", 0.01)
    (lessons_folder / ".metricslab-test.writing").touch()
    new_kernel().update(ONE)
    assert new_kernel().read() == ONE


@pytest.mark.skipif(os.name == "nt", reason="Windows renames no folder that is in use")
@pytest.mark.parametrize("start", [".", "zh"])
@pytest.mark.parametrize("earlier", [{}, ONE])
def test_answers_follow_a_folder_that_is_renamed(lessons_folder, monkeypatch, start, earlier):
    old, new = lessons_folder / "old", lessons_folder / "new"
    (old / "zh").mkdir(parents=True)
    (old / "01_accuracy.ipynb").touch()
    monkeypatch.chdir(old / start)
    monkeypatch.setattr(store, "started_in", old / start)
    if earlier:
        new_kernel().update(earlier)
    old.rename(new)
    assert new_kernel().update(TWO) == earlier | TWO and not old.exists()
    assert [*lessons_folder.rglob("*.json")] == [new / "metricslab-test.json"]


def test_switched_off_it_neither_reads_nor_writes(lessons_folder, monkeypatch):
    new_kernel().update(ONE)
    monkeypatch.setenv("METRICSLAB_PROGRESS", "off")
    assert new_kernel().update(TWO) == TWO and new_kernel().start_over() is None
    monkeypatch.delenv("METRICSLAB_PROGRESS")
    assert new_kernel().read() == ONE
