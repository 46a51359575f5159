"""From a file on disk to named columns of text, with the row that each cell came from."""

import csv
import gzip
import io
import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import charset_normalizer
import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from metricslab.language import _, ngettext
from metricslab.metrics.inputs import listed

MOST_MB = 300
MOST_WORKBOOK_MB = 200
MOST_LINES = 5_000_000
MOST_COLUMNS = 5_000
MOST_SHEET_CELLS = 20_000_000

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]  # given more, short GBK is taken for Korean
SEPARATORS = "\t;|, "  # a comma may be a decimal mark, so it loses a tie to those before it
HEAD = 100  # the header is looked for in this many rows
BLOCK = 2**20
TOTAL = re.compile(r"\W*((grand |sub)?totals?|sum|mean|average|avg|合计|总计|平均值?)\W*", re.I)

Row = Sequence[str]
IsHeader = Callable[[Row], bool]


@dataclass(frozen=True, eq=False)
class Column:
    """One column's cells. A string for each cell would take five times the memory."""

    name: str
    batches: list[str]  # a few hundred cells each, joined by NUL, which no text file holds
    rows: np.ndarray  # each cell's row, as a spreadsheet numbers it

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(batch.split("\0") for batch in self.batches)

    def fault(self, position: Any, problem: str) -> ValueError:
        """An error that points to one cell."""
        cell = next(islice(self, int(position), None)).strip()[:60]
        message = _("Row {row} of column {column!r} holds {cell!r}. {problem}")
        row = self.rows[position]
        return ValueError(message.format(row=row, column=self.name, cell=cell, problem=problem))


def read_table(path: Any, is_header: IsHeader, notes: list[str]) -> list[Column]:
    """The columns of a text file, gzipped or not, or of a workbook."""
    if not isinstance(path, str | os.PathLike) or "://" in str(path):
        message = _('Pass the path of a file on this computer, such as "predictions.csv".')
        raise ValueError(message)
    file = Path(os.path.abspath(os.path.expanduser(path)))
    if not os.path.isfile(file):
        message = _("There is no file {name!r} in {folder}. Check the name, or put the file there.")
        raise ValueError(message.format(name=file.name, folder=file.parent))
    try:
        _check_size(file.stat().st_size, MOST_MB)
        with file.open("rb") as stream:
            start = stream.peek(4)
            if start.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
                rows = _sheet_rows(stream, is_header, notes)
            else:
                unpacked: Any = gzip.open(stream) if start.startswith(b"\x1f\x8b") else stream
                rows = _text_rows(unpacked, is_header)
            return _columns(rows, is_header, notes)
    except (OSError, EOFError, UnicodeError, zlib.error, zipfile.BadZipFile, CalamineError) as e:
        message = _("{name} cannot be read ({error}). Save it again as CSV in UTF-8, or as xlsx.")
        raise ValueError(message.format(name=file.name, error=e)) from None


def _text_rows(stream: IO[bytes], is_header: IsHeader) -> Iterator[Row]:
    size, breaks, sample = 0, 0, b""
    while block := stream.read(BLOCK) + stream.readline(BLOCK):
        ends = block.count(b"\n") or block.count(b"\r")
        size, breaks = size + len(block), breaks + ends
        _check_size(size, MOST_MB)
        if breaks > MOST_LINES + HEAD or (len(block) > BLOCK and not ends):
            message = _("The limits are {n:,} lines and 1 MB a line. Save a part of the file.")
            raise ValueError(message.format(n=MOST_LINES))
        if sample.isascii():  # ASCII says nothing about the encoding
            sample = block + b" " * (len(block) % 2)  # UTF-16 comes in pairs of bytes
    match = charset_normalizer.from_bytes(sample, cp_isolation=ENCODINGS, threshold=1).best()
    if match is None or "\0" in str(match):
        raise ValueError(_("The file is not a table of text. Save it as CSV in UTF-8, or as xlsx."))
    stream.seek(0)
    text = io.TextIOWrapper(stream, match.encoding.replace("utf_8", "utf_8_sig"), newline="")
    lines = text.readlines(BLOCK // 4)

    def fit(separator: str) -> tuple[bool, int]:
        head: list[Row] = []
        with suppress(csv.Error):
            head += islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), HEAD)
        widths = Counter(len(row) for row in head if len(row) > 1)
        return any(map(is_header, head)), max(widths.values(), default=0)

    separator = max(SEPARATORS, key=fit)
    if lines and lines[0].lower().startswith("sep="):  # Excel obeys this line and does not show it
        del lines[0]
    reader = csv.reader(chain(lines, text), delimiter=separator, skipinitialspace=True, strict=True)
    row = 0
    try:
        for row, cells in enumerate(reader, 1):  # noqa: B007
            yield cells
    except csv.Error as error:
        message = _("Row {row} cannot be split into cells ({error}). Mend its quotation marks.")
        raise ValueError(message.format(row=row + 1, error=error)) from None


def _sheet_rows(stream: IO[bytes], is_header: IsHeader, notes: list[str]) -> Iterator[Row]:
    if zipfile.is_zipfile(stream):
        _check_xlsx(zipfile.ZipFile(stream))
    stream.seek(0)
    book = CalamineWorkbook.from_filelike(stream)

    def rows(sheet: Any, most: int | None = None) -> Iterator[Row]:
        cells = sheet.to_python(skip_empty_area=False, nrows=most)
        return ([str(cell).removesuffix(".0") for cell in row] for row in cells)

    shown = (s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
    heads = {name: list(rows(book.get_sheet_by_name(name), HEAD)) for name in shown}
    filled = [name for name in heads if heads[name]]
    names = [name for name in filled if any(map(is_header, heads[name]))] or filled
    if len(names) > 1:
        message = _("The sheets {names} could each be meant. Save one as a file of its own.")
        raise ValueError(message.format(names=listed(names)))
    if len(book.sheet_names) > 1 and names:
        notes.append(_("Only the sheet {name!r} was read.").format(name=names[0]))
    return rows(book.get_sheet_by_name(names[0])) if names else iter([])


def _check_xlsx(archive: zipfile.ZipFile) -> None:
    if "xl/workbook.xml" not in archive.namelist():
        raise ValueError(_("The file is not an Excel workbook. Unzip it, or save it as CSV."))
    _check_size(sum(part.file_size for part in archive.infolist()), MOST_WORKBOOK_MB)
    # Calamine makes room for every cell up to the last, so one stray cell can use up the memory.
    for name in archive.namelist():
        with archive.open(name) as part:
            corner = re.search(rb'dimension ref="(?:\w+:)?([A-Z]+)(\d+)"', part.read(4096))
        if corner:
            width = sum((letter - 64) * 26**i for i, letter in enumerate(corner[1][::-1]))
            if width * int(corner[2]) > MOST_SHEET_CELLS:
                message = _("A sheet reaches cell {cell}: over {n:,} cells. Save the table as CSV.")
                cell = (corner[1] + corner[2]).decode()
                raise ValueError(message.format(cell=cell, n=MOST_SHEET_CELLS))


def _check_size(size: int, most: int) -> None:
    if size > most * 10**6:
        message = _("The file holds over {n} MB of data. Save a CSV of only the columns needed.")
        raise ValueError(message.format(n=most))


def _columns(rows: Iterator[Row], is_header: IsHeader, notes: list[str]) -> list[Column]:
    head = list(islice(rows, HEAD))
    top = _header_row(head, is_header)
    names = [name.strip() for name in head[top]]
    if len(names) > MOST_COLUMNS:
        message = _("The file has over {n:,} columns. Save only the columns needed.")
        raise ValueError(message.format(n=MOST_COLUMNS))
    if any(map(_filled, head[:top])):
        notes.append(_("The text above the header in row {row} was skipped.").format(row=top + 1))
    first = next((row for row in head[top + 1 :] if _filled(row)), [])
    if not _filled(first[len(names) :]):  # some programs end every row with a separator
        names += [""] * (len(first) - len(names))

    rows, start, blank = chain(head[top + 1 :], rows), top + 2, []
    batches: list[list[str]] = [[] for name in names]
    end, last = start, first
    while batch := list(islice(rows, 400)):
        numbered = enumerate(batch, end)
        end += len(batch)
        if set(map(len, batch)) != {len(names)} or not all(map(str.strip, map("".join, batch))):
            batch = list(_even_rows(numbered, names, blank))
        for column, cells in zip(batches, zip(*batch, strict=True), strict=False):
            column.append("\0".join(cells))
            if column[-1].count("\0") >= len(cells):
                raise ValueError(_("The file is damaged: it holds zero bytes. Save it again."))
        last = batch[-1] if batch else last
    numbers = np.delete(np.arange(start, end), np.array(blank, dtype=int) - start)
    if not len(numbers):
        raise ValueError(_("There are no rows below the header. Save one row for each case."))
    if n := int(numbers[-1]) - start + 1 - len(numbers):
        message = ngettext("{n} blank row was skipped.", "{n} blank rows were skipped.", n)
        notes.append(message.format(n=n))
    columns = [Column(*pair, numbers) for pair in zip(names, batches, strict=True)]
    _check_for_total(columns, last)
    return columns


def _header_row(head: list[Row], is_header: IsHeader) -> int:
    """The first row with names that we know, or else the first that is as wide as the table."""
    for top, row in enumerate(head):
        if is_header(row):
            return top
    widths = Counter(n for n in map(_filled, head) if n > 1)
    if not widths:
        raise ValueError(_("The file is empty or has one column. Save the truth and the output."))
    least = max(2, widths.most_common(1)[0][0] - 1)  # an index column has no name
    top = next(i for i, row in enumerate(head) if _filled(row) >= least)
    below = {(i, cell) for row in head[top + 1 :] for i, cell in enumerate(row) if cell.strip()}
    if any((i, c) in below or re.fullmatch(r"-?\d+[.,]\d.*", c) for i, c in enumerate(head[top])):
        message = _("Row {row} holds values, not names. Add a header above it, such as {example}.")
        raise ValueError(message.format(row=top + 1, example="truth,score"))
    return top


def _even_rows(rows: Iterable[tuple[int, Row]], names: Row, blank: list[int]) -> Iterator[Row]:
    """The rows that are not blank. In one of another length, the cells may have moved."""
    for number, row in rows:
        if not "".join(row).strip():
            blank.append(number)
        elif len(row) > len(names) or any(names[len(row) :]):
            message = _(
                "Row {row} does not fit the header: it has {n} cells, not {width}. "
                "Mend or delete it. A cell that holds the separator needs quotation marks."
            )
            raise ValueError(message.format(row=number, n=len(row), width=len(names)))
        else:
            yield [*row, *[""] * (len(names) - len(row))]


def _check_for_total(columns: list[Column], last: Row) -> None:
    for column, cell in zip(columns, last, strict=True):
        if TOTAL.fullmatch(cell) and sum(other == cell for other in column) == 1:
            raise column.fault(len(column.rows) - 1, _("That looks like a total. Delete the row."))


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)
