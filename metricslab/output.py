"""Write files so that nothing of the user's is lost."""

import hashlib
import os
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from metricslab.language import _

SET_ASIDE = r"-old-\d+"  # matches what set_aside adds to a name


def write(
    files: Mapping[Path, bytes | None], overwrite: bool, keep_earlier: bool = False
) -> list[Path]:
    """Write all the files or, after an error or Ctrl-C, none. A content of None removes a file.

    With `keep_earlier`, each file that was there is set aside. Return their new names.
    """
    for path in files:
        if path.exists() and not overwrite:
            message = _("{path} exists, so nothing was written. Move it, or add --overwrite.")
            raise ValueError(message.format(path=path))
    with ExitStack() as cleanup, ExitStack() as undo:
        # Beside its target, so that putting a file in place needs no room and is a single step.
        scratch = {}
        for folder in {path.parent for path in files}:
            folder.mkdir(parents=True, exist_ok=True)
            scratch[folder] = Path(cleanup.enter_context(TemporaryDirectory(dir=folder)))
        for n, (path, content) in enumerate(files.items()):
            if content is not None:
                (scratch[path.parent] / f"{n}.new").write_bytes(content)
            if path.exists():
                shutil.copy2(path, scratch[path.parent] / f"{n}.old")
        kept = []
        for n, path in enumerate(files):
            undo.callback(_put, scratch[path.parent] / f"{n}.old", path)
            if keep_earlier and path.exists():
                kept.append(set_aside(path))
                undo.callback(kept[-1].unlink)
            _put(scratch[path.parent] / f"{n}.new", path)
        undo.pop_all()
    return kept


def _put(source: Path, path: Path) -> None:
    if source.exists():
        source.replace(path)
    else:
        path.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Rename a file to NAME-old-1, or the next number that is free."""
    names = (path.with_stem(f"{path.stem}-old-{n}") for n in count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))


def with_checksum(page: bytes, name: str = "") -> bytes:
    """HTML with a last line that vouches for it, and for its file's name if one is given."""
    return page + f"\n<!-- {hashlib.sha256(os.fsencode(name) + page).hexdigest()} -->\n".encode()


def is_unedited(path: Path, name: str = "") -> bool:
    """Whether we wrote this page, and nobody has changed it."""
    if path.is_symlink() or not path.is_file() or path.stat().st_size > 10**8:
        return False
    content = path.read_bytes()
    return content == with_checksum(content[: -len(with_checksum(b""))], name)
