"""Find every file in a folder or zip, as course sites export them. Nothing is unpacked to disk."""

import io
import lzma
import os
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile

from metricslab.language import _

MB = 10**6
LARGEST_NOTEBOOK = 5 * MB  # a filled-in worksheet takes about 0.04 MB
LARGEST_INNER_ZIP = 100 * MB
DEEPEST_ZIP = 3
MOST_FILES = 20_000
MOST_BYTES = 2000 * MB

# What macOS, Windows and Jupyter leave behind. Nobody handed these in.
LITTER = {"__MACOSX", ".DS_Store", "Thumbs.db", ".ipynb_checkpoints"}
# zipfile raises RuntimeError for a password or an unknown compression.
UNREADABLE = (OSError, EOFError, RuntimeError, BadZipFile, ValueError, zlib.error, lzma.LZMAError)


class File(NamedTuple):
    name: str
    content: bytes = b""
    problem: str = ""


def files(source: Path) -> Iterator[File]:
    """Each file in turn, with its content or the reason why it cannot be read."""
    if not source.exists():
        raise ValueError(f"{source} does not exist. Pass the folder or zip of the hand-ins.")
    size = 0
    for number, file in enumerate(_on_disk(source), 1):
        size += len(file.content)
        if number > MOST_FILES or size > MOST_BYTES:
            limit = f"{MOST_FILES:,} files or {MOST_BYTES // MB:,} MB"
            raise ValueError(f"{source} holds more than {limit}. Grade one class at a time.")
        yield file


def _on_disk(source: Path) -> Iterator[File]:
    if not source.is_dir():
        yield from _opened(source.name, partial(_open, source), depth=0)
        return
    closed: list[OSError] = []
    for folder, inner, names in os.walk(source, onerror=closed.append):
        inner[:] = sorted(set(inner) - LITTER)
        for path in (Path(folder, name) for name in sorted(set(names) - LITTER)):
            name = path.relative_to(source).as_posix()
            if path.is_file():
                yield from _opened(name, partial(_open, path), depth=0)
            else:
                yield _unreadable(name)
    yield from (_unreadable(error.filename) for error in closed)


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _opened(name: str, open_it: Callable[[], IO[bytes]], depth: int) -> Iterator[File]:
    """The file itself or, if it is a zip, the files in it. `depth` counts the zips around it."""
    is_zip = name.lower().endswith(".zip")
    limit = LARGEST_INNER_ZIP if is_zip else LARGEST_NOTEBOOK
    try:
        with open_it() as stream:
            if is_zip and depth == 0:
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
    if depth == DEEPEST_ZIP:
        yield File(name, problem=_("This zip lies inside too many others. Unpack it first."))
        return
    with ZipFile(stream) as archive:
        members = [
            member
            for member in sorted(archive.infolist(), key=lambda member: member.filename)
            if not member.is_dir() and LITTER.isdisjoint(member.filename.split("/"))
        ]
        if not members:
            yield File(name)
        for member in members:
            yield from _opened(
                f"{name}/{member.filename}", partial(archive.open, member), depth + 1
            )


def _unreadable(name: str) -> File:
    return File(name, problem=_("The file cannot be opened: it is damaged or locked."))
