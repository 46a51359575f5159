"""Find every file in a folder or zip, as course sites export them. Nothing is unpacked to disk."""

import io
import os
import re
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from metricslab.language import _
from metricslab.output import SET_ASIDE

MB = 10**6
LARGEST_FILE = 5 * MB  # a filled-in notebook takes about 0.04 MB
LARGEST_INNER_ZIP = 100 * MB
DEEPEST_ZIP = 3
MOST_FILES = 20_000
MOST_BYTES = 2000 * MB
UTF8_NAME = 0x800  # a flag of a zip's member

# Nobody handed these in.
LITTER = re.compile(
    r"__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini|\.ipynb_checkpoints|(\._|~\$).*"
    r"|.*_attempt_\d{4}(-\d\d){5}\.txt"  # Blackboard's receipts
    # What an earlier run wrote
    rf"|(feedback-.*|papers|key)({SET_ASIDE})?\.html|.*-gradebook({SET_ASIDE})?\.(csv|xlsx)"
)
PACKED = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
# zipfile raises RuntimeError for a password.
UNREADABLE = (OSError, EOFError, RuntimeError, BadZipFile, ValueError, zlib.error)


class File(NamedTuple):
    name: str
    content: bytes = b""
    problem: str = ""


def files(source: Path, skip: Collection[Path]) -> Iterator[File]:
    """Each file in turn, with its content or the reason why it cannot be read."""
    if not source.exists():
        message = _("{path} does not exist. Pass the folder or zip of the hand-ins.")
        raise ValueError(message.format(path=source))
    size = 0
    for number, file in enumerate(_on_disk(source, {path.resolve() for path in skip}), 1):
        size += len(file.content)
        if number > MOST_FILES or size > MOST_BYTES:
            message = _("{path} holds more than {n:,} files or {mb:,} MB. Grade it in parts.")
            raise ValueError(message.format(path=source, n=MOST_FILES, mb=MOST_BYTES // MB))
        yield file


def _on_disk(source: Path, skip: Collection[Path]) -> Iterator[File]:
    if not source.is_dir():
        yield from _opened(source.name, partial(_open, source), depth=0)
        return
    closed: list[OSError] = []
    for folder, inner, names in os.walk(source, onerror=closed.append):
        inner[:] = sorted(name for name in inner if not LITTER.fullmatch(name))
        links = [name for name in inner if Path(folder, name).is_symlink()]
        for path in sorted(Path(folder, name) for name in names + links):
            name = path.relative_to(source).as_posix()
            if path.is_dir():
                yield File(name, problem=_("This is only a link to a folder. Copy the folder in."))
            elif _is_earlier_marks(path):
                continue
            elif not LITTER.fullmatch(path.name) and Path(os.path.realpath(path)) not in skip:
                yield from _opened(name, partial(_open, path), depth=0)
    yield from (_unreadable(error.filename) for error in closed)


def _is_earlier_marks(path: Path) -> bool:
    stem = re.sub(f"{SET_ASIDE}$", "", path.stem)
    return path.suffix == ".csv" and path.with_stem(f"{stem}-gradebook").exists()


def _open(path: Path) -> IO[bytes]:
    if not path.is_file():  # opening a pipe would wait for ever
        raise OSError
    return path.open("rb")


def _opened(name: str, open_it: Callable[[], IO[bytes]], depth: int) -> Iterator[File]:
    """The file itself or, if it is a zip, the files in it. `depth` counts the zips around it."""
    is_zip = name.lower().endswith(".zip")
    limit = LARGEST_INNER_ZIP if is_zip else LARGEST_FILE
    try:
        with open_it() as stream:
            if name.lower().endswith(PACKED) or (is_zip and depth == DEEPEST_ZIP):
                yield _packed(name)
            elif is_zip and depth == 0:
                yield from _in_zip(name, stream, depth)
            elif len(content := stream.read(limit + 1)) > limit:
                yield File(name, problem=_("The file is over {n} MB.").format(n=limit // MB))
            elif is_zip:
                yield from _in_zip(name, io.BytesIO(content), depth)
            else:
                yield File(name, content)
    except UNREADABLE:
        yield _unreadable(name)


def _in_zip(name: str, stream: IO[bytes], depth: int) -> Iterator[File]:
    with ZipFile(stream) as archive:
        members = [
            member
            for member in sorted(archive.infolist(), key=_name)
            if not member.is_dir() and not any(map(LITTER.fullmatch, _name(member).split("/")))
        ]
        if not members:
            yield File(name)
        for member in members:
            path = f"{name}/{_name(member)}"
            if member.compress_type in (ZIP_STORED, ZIP_DEFLATED):
                yield from _opened(path, partial(archive.open, member), depth + 1)
            else:  # zipfile inflates the other kinds whole, however little of them is read
                yield _packed(path)


def _name(member: ZipInfo) -> str:
    """zipfile reads a name with no flag as CP437. A Mac writes UTF-8, and Chinese Windows GBK."""
    for encoding in () if member.flag_bits & UTF8_NAME else ("utf-8", "gbk"):
        with suppress(UnicodeError):
            written = member.filename.encode("cp437")
            if re.search(rb"[\x80-\xff]{2}", written):  # one such byte alone is a Western accent
                return written.decode(encoding)
    return member.filename


def _packed(name: str) -> File:
    return File(name, problem=_("This is packed in a way that is not read. Unpack it first."))


def _unreadable(name: str) -> File:
    return File(name, problem=_("The file cannot be opened: it is damaged or locked."))
