"""A small JSON file beside the lessons, which several kernels may read and write at once."""

import json
import os
import stat
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from filelock import AcquireReturnProxy, SoftFileLock, Timeout
from IPython import get_ipython

from metricslab.language import _, languages
from metricslab.output import set_aside

FORMAT = 1
LONGEST_WRITE = 5  # seconds
Entries = dict[str, dict[str, str]]

# A kernel starts in its notebook's folder, and may later leave it.
started_in = Path(getattr(get_ipython(), "starting_dir", ".")).resolve()


def lessons_folder(place: Path) -> Path:
    """The folder of the English lessons, which their translations share."""
    translated = place.name in languages() and any(place.parent.glob("0?_*.ipynb"))
    return place.parent if translated else place


@cache
def _identity(start: Path) -> os.stat_result:
    return lessons_folder(start).stat()


def _lessons_now() -> Path:
    """The folder may have been renamed, in which case only the working directory has followed."""
    here = Path.cwd()
    try:
        lessons = _identity(started_in)
    except FileNotFoundError:
        return lessons_folder(here)
    same = (folder for folder in (here, *here.parents) if os.path.samestat(folder.stat(), lessons))
    return next(same, lessons_folder(started_in))


def now() -> str:
    """The time, as text that sorts."""
    return datetime.now(UTC).isoformat(timespec="microseconds")


class Store:
    """Entries by key, each with the same fields of text. What cannot be saved stays in memory."""

    def __init__(self, name: str, fields: Sequence[str]) -> None:
        self.name, self.fields = f"metricslab-{name}", set(fields)
        self.problem = ""  # what to tell the learner about the file
        self._unsaved: dict[str, dict[str, str] | None] = {}

    @property
    def path(self) -> Path:
        return _lessons_now() / f"{self.name}.json"

    def read(self) -> Entries:
        return self.update({})

    def update(self, entries: Mapping[str, dict[str, str] | None]) -> Entries:
        """Put each entry in place of any with its key; None removes it. Return all there are."""
        self._unsaved |= entries
        saved: Entries = {}
        try:
            if _files_are_on():
                saved = self._load() or {}
                if self.path.exists() and not self.path.stat().st_mode & stat.S_IWUSR:
                    raise OSError(_("the file is read-only"))  # replace() would not mind
                if self._unsaved:
                    saved = self._save()
        except OSError as error:
            message = _("Answers are not being saved in {file}: {why}.")
            self.problem = message.format(file=f"{self.name}.json", why=error.strerror or error)
        return self._with_unsaved(saved)

    def start_over(self) -> Path | None:
        """Begin an empty file. Return where the old one is kept, if there was one."""
        kept = None
        if _files_are_on() and self.path.exists():
            with self._lock():
                kept = set_aside(self.path)
        self._unsaved, self.problem = {}, ""
        return kept

    def as_text(self, entries: Entries) -> str:
        return json.dumps({self.name: FORMAT, "entries": entries}, indent=1) + "\n"

    def parse(self, content: bytes) -> Entries | None:
        """The entries in such a file, or None if it is something else."""
        try:
            whole = json.loads(content)
            if whole[self.name] > FORMAT:
                raise OSError(_("the file is from a newer metricslab, so update yours"))
            entries = whole["entries"]
            shape = dict.fromkeys(self.fields, str)
            if all({k: type(v) for k, v in entry.items()} == shape for entry in entries.values()):
                return entries
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            pass
        return None

    def _load(self) -> Entries | None:
        entries = self.parse(self.path.read_bytes()) if self.path.exists() else {}
        if entries is None:
            message = _("{file} was damaged. New answers go in a new file; the old one is kept.")
            self.problem = message.format(file=self.path.name)
        return entries

    def _save(self) -> Entries:
        with self._lock():
            self.problem = ""
            if (saved := self._load()) is None:
                set_aside(self.path)
            entries = self._with_unsaved(saved or {})
            draft = self.path.with_name(f".{self.name}.draft")
            with draft.open("wb") as file:
                file.write(self.as_text(entries).encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        self._unsaved = {}
        return entries

    def _with_unsaved(self, saved: Entries) -> Entries:
        return {key: entry for key, entry in (saved | self._unsaved).items() if entry is not None}

    def _lock(self) -> AcquireReturnProxy:
        """The lock is a file that exists, since flock fails in some network folders."""
        self.path.parent.stat()  # filelock would make a missing folder again
        path = self.path.with_name(f".{self.name}.writing")
        lock = SoftFileLock(path, timeout=LONGEST_WRITE)
        try:
            return lock.acquire()
        except Timeout:  # a kernel was killed as it wrote
            path.unlink(missing_ok=True)
            return lock.acquire()


def _files_are_on() -> bool:
    return os.environ.get("METRICSLAB_PROGRESS") != "off"
