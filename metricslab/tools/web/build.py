"""A folder of lessons as a site: find them, run them, and write their pages."""

import os
import shutil
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from metricslab import output
from metricslab.language import languages, speaking
from metricslab.tools.web.lesson import Lesson, read_cells
from metricslab.tools.web.navigation import page


def build(folder: Path, out: Path, first: str) -> list[Lesson]:
    """Write every page, or none. The notebook named `first` becomes the first page."""
    editions = [
        edition for language in languages() if (edition := _edition(folder, language, first))
    ]
    if not editions:
        raise ValueError(
            f"There is no lesson in {folder}. Pass the folder that holds the notebooks."
        )
    lessons = [lesson for edition in editions for lesson in edition]
    _check_room([out / lesson.page for lesson in lessons])

    def not_needed(place: str, names: list[str]) -> list[str]:
        return [n for n in names if n.startswith(".") or Path(place, n) == out]

    # In a copy, since a lesson may save a file over one of the teacher's.
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        copy = Path(scratch, "lessons")
        shutil.copytree(folder, copy, ignore=not_needed, ignore_dangling_symlinks=True)
        list(pool.map(lambda lesson: lesson.run(copy / lesson.page.parent), lessons))
    earlier = (path for place in ["", *languages()[1:]] for path in (out / place).glob("*.html"))
    pages: dict[Path, bytes | None] = dict.fromkeys(filter(_is_ours, earlier))  # to be removed
    for edition in editions:
        spoken = next((lesson for lesson in edition if lesson.code), edition[0]).language
        for lesson in edition:
            lesson.language = lesson.language if lesson.code else spoken  # no code, so no say
            with speaking(lesson.language):
                html = page(lesson, edition, editions).encode(errors="replace")
            pages[out / lesson.page] = output.sealed(html, lesson.page.name)
    _check_room(pages)  # again, as running the lessons took a while
    output.write(pages, overwrite=True)
    return lessons


def _is_ours(path: Path) -> bool:
    return output.is_sealed(path, path.name)  # a renamed copy is the user's


def _check_room(pages: Iterable[Path]) -> None:
    for path in pages:
        blocked = [folder for folder in path.parents if folder.is_file()]
        if blocked or (os.path.lexists(path) and not _is_ours(path)):
            raise ValueError(
                f"{[*blocked, path][0]} is in the way, and is not an unchanged page of this site, "
                "so nothing was written. Move it, or pass another folder to --out."
            )


def _edition(folder: Path, language: str, first: str) -> list[Lesson]:
    """One language's lessons, in order. If none can be the first page, an empty one is added."""
    place = Path("" if language == "en" else language)
    lessons = [
        Lesson(path, place / f"{path.stem}.html", language, read_cells(path))
        for path in sorted((folder / place).glob("[!.]*.ipynb"))
    ]
    for worksheet in (lesson for lesson in lessons if lesson.is_worksheet):
        print(f"Left out {place / worksheet.path.name}, which is a worksheet.")
    lessons = [lesson for lesson in lessons if lesson.cells and not lesson.is_worksheet]
    if not lessons:
        return []
    named = {lesson.path.name: lesson for lesson in lessons}
    front = named.get("index.ipynb") or named.get(first)
    front = front or Lesson(folder / place / "metricslab", place, language, [])
    front.page = place / "index.html"
    return [front, *(lesson for lesson in lessons if lesson is not front)]
