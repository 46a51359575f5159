"""Keep the translations in step with the English.

python scripts/update_translations.py            update and compile every catalogue
python scripts/update_translations.py NOTEBOOK…  note that these translations are up to date
"""

import hashlib
import sys
from pathlib import Path

import nbformat
from babel.messages import Catalog, extract, mofile, pofile

from metricslab.language import LOCALE


def english() -> Catalog:
    """Every message in the package's source."""
    template = Catalog()
    for path, _line, message, _comments, _context in extract.extract_from_dir(LOCALE.parent):
        template.add(message, locations=[(Path(path).as_posix(), 0)])
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, locale=path.parts[-3])


def update_catalogue(path: Path) -> None:
    catalogue = read(path)
    catalogue.update(english(), update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "9% of" for a %-placeholder
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    with path.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, catalogue)
    to_do = [m for m in catalogue if m.id and (m.fuzzy or not m.string or not m.string[0])]
    print(f"{path.parts[-3]}: {len(to_do)} messages are empty or fuzzy")


def fingerprint(source: str) -> str:
    """Stands for the English cell that a translated cell was made from."""
    return hashlib.sha256(source.encode()).hexdigest()[:12]


def accept(path: Path) -> None:
    notebook, original = (nbformat.read(p, 4) for p in (path, path.parents[1] / path.name))
    for cell, english_cell in zip(notebook.cells, original.cells, strict=True):
        cell.metadata["translates"] = fingerprint(english_cell.source)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        accept(Path(name).resolve())
    if not sys.argv[1:]:
        for catalogue in LOCALE.glob("*/LC_MESSAGES/*.po"):
            update_catalogue(catalogue)
