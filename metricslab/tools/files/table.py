"""From a file, as people really save it, to a DataFrame."""

import csv
import gzip
import io
import os
import re
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple

import charset_normalizer
import pandas as pd
from pandas.api.types import infer_dtype

from metricslab.language import _, listed
from metricslab.tools.files.cells import GROUPED

MOST_MB, MOST_WORKBOOK_MB, MOST_LINES, MOST_COLUMNS, MOST_CELLS = 300, 200, 5 * 10**6, 5000, 10**8
HEAD = 100  # the layout is worked out from this many lines
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]  # given more, short GBK is taken for Korean
DETECTION: dict[str, Any] = {"cp_isolation": ENCODINGS, "threshold": 1, "language_threshold": 1}
SEPARATORS = "\t;|，, "  # a comma may be a decimal mark, so it loses a tie to those before it
FRACTION = re.compile(rf"(?!{GROUPED}$)[+-]?\d*[.,]\d+([eE][+-]?\d+)?$")
WHOLE = re.compile(r"(0|-?[1-9]\d{0,14})?$")
# Before 3.1, pandas drops a number's last digits unless asked not to, which would make ties.
EVERY_DIGIT = {"float_precision": "round_trip"} if pd.__version__ < "3.1" else {}
# What gzip, the codecs, csv, pandas and openpyxl raise on a file that they cannot read.
DAMAGED = (OSError, EOFError, UnicodeError, LookupError, RuntimeError, SyntaxError, TypeError)
UNREADABLE = (*DAMAGED, zlib.error, zipfile.BadZipFile, csv.Error, pd.errors.ParserError)

IsHeading = Callable[[str], Any]


class Table(NamedTuple):
    frame: pd.DataFrame  # its index is each row's number in a spreadsheet
    notes: list[str]  # what was skipped or chosen
    encoding: str = "utf_8"


class Unreadable(ValueError):
    """Why a file is not a table. The caller adds a way out that suits its own user."""


def read_table(
    path: Any, is_heading: IsHeading, encoding: Any = None, exact: bool = False
) -> Table:
    """A text file, gzipped or not, or a workbook. With `exact`, every cell stays text.

    `is_heading` knows some cells of the header, which tells it from a title above it.
    """
    if not isinstance(path, str | os.PathLike) or "://" in str(path):
        raise ValueError(_("Pass a DataFrame, or the path of a file on this computer."))
    file, notes = Path(os.path.abspath(os.path.expanduser(path))), list[str]()
    if not os.path.isfile(file):
        message = _("There is no file {name!r} in {folder}. Check the name, or put the file there.")
        raise ValueError(message.format(name=file.name, folder=file.parent))
    try:
        with file.open("rb") as raw, warnings.catch_warnings(action="ignore"):  # styles, dtypes
            if raw.peek().startswith(b"PK\3\4"):
                data, encoding = _sheet(raw, is_heading, notes), "utf_8"
            else:
                data, encoding = _text(raw, encoding)
            frame = _only_cases(_parse(data, encoding, is_heading, exact, notes), notes)
    except UNREADABLE as error:
        message = _("{name} cannot be read as a table ({error}).")
        raise Unreadable(message.format(name=file.name, error=str(error).strip())) from None
    return Table(frame.fillna("") if exact else frame, notes, encoding)


def of_frame(source: pd.DataFrame) -> Table:
    """A DataFrame made ready in the same way. A named index counts as a column."""
    frame = source.reset_index([n for n in source.index.names if n and n not in source])
    frame = frame.set_axis(_own_names([*frame]), axis=1)
    for name, cells in frame.items():
        if infer_dtype(cells) in ("mixed", "mixed-integer"):  # lists cannot be compared or counted
            frame[name] = cells.map(str, na_action="ignore")
    notes: list[str] = []
    return Table(_only_cases(frame, notes), notes)


def _only_cases(frame: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """The rows that are neither blank nor the header again."""
    headings = sum(frame[name].isin([name]) for name in frame.select_dtypes(exclude="number"))
    keep = frame.notna().any(axis=1) & (headings < 2)
    if not keep.any():
        raise ValueError(_("The table has no rows. It needs one for each case."))
    if n := len(keep) - keep.sum():
        notes.append(_("Rows skipped, as they are blank or repeat the header: {n:,}.").format(n=n))
    return frame[keep] if n else frame


def _own_names(names: list[Any]) -> list[Any]:
    """A name for each column that no other has: its number, where it has none or shares one."""
    uses = Counter([*names, ""])
    return [name if uses[name] == 1 else f"{name} #{i}".strip() for i, name in enumerate(names, 1)]


def _text(raw: Any, encoding: Any) -> tuple[bytes, str]:
    stream = gzip.GzipFile(fileobj=raw) if raw.peek().startswith(b"\x1f\x8b") else raw
    data = stream.read(MOST_MB * 10**6 + 1)
    _check_limit(len(data) / 1e6, MOST_MB, "MB")
    if not encoding:
        found = charset_normalizer.from_bytes(data, **DETECTION)
        # Other text is rarely valid UTF-8 by luck, so that comes first.
        encoding = min((m.encoding for m in found), key=lambda e: e != "utf_8", default="utf_8")
    if b"\0" in data and b"\0" not in "a".encode(encoding):
        raise csv.Error(_("it is not text"))
    return data, encoding


def _sheet(raw: Any, is_heading: IsHeading, notes: list[str]) -> bytes:
    """The workbook's one table as text, so that it is read by the same rules."""
    size = sum(part.file_size for part in zipfile.ZipFile(raw).infolist())
    _check_limit(size / 1e6, MOST_WORKBOOK_MB, "MB")
    book = pd.ExcelFile(raw, engine="openpyxl")
    shown = [sheet for sheet in book.book.worksheets if sheet.sheet_state == "visible"]
    cells = sum((sheet.max_row or 0) * (sheet.max_column or 0) for sheet in shown)
    _check_limit(cells, MOST_CELLS, _("cells"))
    sheets = book.parse([sheet.title for sheet in shown], header=None, dtype=str, na_filter=False)
    filled = [name for name, sheet in sheets.items() if sheet.size]
    heads = {name: sheets[name].head(HEAD).fillna("").to_numpy().tolist() for name in filled}
    names = [name for name in filled if _named_rows(heads[name], is_heading)] or filled
    if len(names) > 1:
        raise Unreadable(_("The sheets {names} could each be meant.").format(names=listed(names)))
    if names and len(book.sheet_names) > 1:
        notes.append(_("Only the sheet {name!r} was read.").format(name=names[0]))
    return "".join(
        sheets[name].to_csv(sep="\t", header=False, index=False) for name in names
    ).encode()


def _parse(data: bytes, encoding: str, is_heading: IsHeading, exact: bool, notes: list[str]) -> Any:
    def opened() -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(data), encoding)

    def text(start: int, stop: int | None = None) -> Iterator[str]:
        return islice(opened(), start, stop)

    lines = [line.removeprefix("\ufeff").removeprefix("# ") for line in text(0, HEAD)]
    if re.match(r'[\s\[]*{\s*"', "".join(lines[:3])):
        raise csv.Error(_("it is JSON"))
    heads = {s: list(csv.reader(lines, delimiter=s, skipinitialspace=True)) for s in SEPARATORS}
    sep = max(heads, key=lambda s: _fit(s, heads[s], is_heading))
    if not sep.isascii():  # pandas' quick reader needs a separator of one byte
        data = data.decode(encoding).replace(sep, "\t").encode()
        return _parse(data, "utf_8", is_heading, exact, notes)
    # Between commas, a cell too many may be half of 0,25. R would have quoted its row names.
    may_be_from_r = sep != "," or '"' in "".join(lines)
    start, names = _header(heads[sep], is_heading, may_be_from_r, notes)
    length = data.count(b"\n") or data.count(b"\r")
    _check_limit(length - start, MOST_LINES, _("lines"))
    _check_limit(len(names), MOST_COLUMNS, _("columns"))
    _check_limit(length * len(names), MOST_CELLS, _("cells"))

    # A quoted cell may span lines. But if each line is a whole row, a lone mark is only text.
    quoting: Any = csv.QUOTE_MINIMAL
    first = start + sum(cell.count("\n") for row in heads[sep][:start] for cell in row)
    if b'"' in data and any(line.count('"') % 2 for line in text(first)):
        if all(line.count(sep) >= len(names) - 1 for line in text(first) if line.strip()):
            quoting = csv.QUOTE_NONE
        else:
            notes.append(_("Line breaks between quotation marks were read as part of a cell."))

    # pandas would misread 007 and 1,000, so it converts only columns that plainly hold numbers.
    body = [row for row in heads[sep][start:] if len(row) == len(names)] or [[""] * len(names)]
    columns = [{cell.strip() for cell in cells} for cells in zip(*body, strict=True)]
    fractions = ["".join(filter(FRACTION.match, cells)) for cells in columns]
    whole = [all(map(WHOLE.match, cells)) for cells in columns]
    as_text = {i: object for i in range(len(names)) if exact or not (fractions[i] or whole[i])}
    read = partial(
        pd.read_csv,
        sep=sep,
        skiprows=start,
        names=range(len(names)),
        quoting=quoting,
        decimal="," if sep != "," and "," in "".join(fractions) else ".",
        na_values=[""],
        keep_default_na=False,  # None and NA may be classes
        skipinitialspace=True,
        skip_blank_lines=False,  # so that rows keep their numbers
        **EVERY_DIGIT,
    )
    frame = read(opened(), dtype=as_text)
    # Further down a column of whole numbers, 1.234 may be over a thousand.
    floats = frame.select_dtypes(float)
    if marked := {i: object for i in floats if not fractions[i] and (floats[i] % 1).any()}:
        frame = read(opened(), dtype=as_text | marked)
    return frame.set_axis(_own_names(names), axis=1).set_axis(frame.index + start + 1)


def _fit(sep: str, head: list[list[str]], is_heading: IsHeading) -> tuple[bool, int]:
    """Whether this separator gives a known header, and how many rows of one width."""
    n = max(Counter(len(row) for row in head if len(row) > 1).values(), default=0)
    if sep == " ":  # any text has some spaces, so they count for less
        return False, n // 2
    return bool(_named_rows(head, is_heading)), n


def _named_rows(head: list[list[str]], is_heading: IsHeading) -> list[int]:
    """The rows that hold at least two known headings."""
    known = [{cell for cell in row if is_heading(cell)} for row in head]
    return [i for i, headings in enumerate(known) if len(headings) > 1]


def _header(
    head: list[list[str]], is_heading: IsHeading, may_be_from_r: bool, notes: list[str]
) -> tuple[int, list[str]]:
    """How many rows come before the cases, and each column's heading."""
    filled = [sum(map(bool, row)) for row in head]  # how many cells each row fills
    if not any(filled):
        raise csv.Error(_("it is empty"))
    usual = mode(n for n in reversed(filled) if n)
    enough = usual - 1 if usual > 2 else usual  # a title fills fewer, and a header may lack one
    full = [i for i, n in enumerate(filled) if n >= enough]
    named = _named_rows(head, is_heading)
    top = min(set(named) & set(full) or named or full)
    names, below = [cell.strip() for cell in head[top]], list(filter(any, head[top + 1 :]))
    if any(filled[:top]):
        notes.append(_("The text above row {row} was skipped.").format(row=top + 1))
    # A heading that is a fraction, or comes again in its column, may be the first case's value.
    cells = {(i, cell) for row in below if row != names for i, cell in enumerate(row) if cell}
    values = [name for i, name in enumerate(names) if (i, name) in cells or FRACTION.match(name)]
    if values and not any(is_heading(name) for name in names if name not in values):
        notes.append(_("There is no header, so the columns were numbered."))
        return top, [""] * len(names)
    if below and all(len(row) == len(names) + 1 for row in below):
        if not any(row[-1] for row in below):  # some programs end each row with a separator
            names = [*names, ""]
        elif may_be_from_r and len({row[0] for row in below}) == len(below):
            notes.append(_("The first column has no heading, so it was taken for row names."))
            names = ["", *names]
    if below and len(below[0]) > len(names):  # pandas refuses a long row, except as the first
        raise csv.Error(_("the row below the header has more cells than the header"))
    return top + 1, names


def _check_limit(size: float, most: float, unit: str) -> None:
    if size > most:
        raise Unreadable(_("The file holds over {n:,} {unit}.").format(n=most, unit=unit))
