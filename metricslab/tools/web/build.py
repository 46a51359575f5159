"""A folder of lessons as a site: run those that the first page links to, and write their pages."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from metricslab import output
from metricslab.language import languages, speaking
from metricslab.tools.launcher import FIRST
from metricslab.tools.web.lesson import Lesson
from metricslab.tools.web.navigation import page

HOW = (
    f"The first page is index.ipynb, or else {FIRST}. To publish a notebook beside it, link to it "
    "there in a Markdown cell, like this: [Precision](02_precision.ipynb)"
)


def build(folder: Path, out: Path, repo: str, top: Path) -> list[Lesson]:
    """Write every page, or none. `top` is the top folder of the repository, if there is one."""
    editions = [edition for language in languages() if (edition := _edition(folder, language))]
    if not editions:
        raise ValueError(f"There is no first page in {folder}, so make one. {HOW}")
    to_run = [lesson for edition in editions for lesson in edition if lesson.code]
    # In a copy, since a lesson may save a file over one of the teacher's.
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        copy, hidden = Path(scratch, "lessons"), shutil.ignore_patterns(".*")
        shutil.copytree(folder, copy, ignore=hidden, ignore_dangling_symlinks=True)
        list(pool.map(lambda lesson: lesson.run(copy / lesson.page.parent), to_run))
    editions = [[lesson for lesson in edition if not lesson.is_worksheet] for edition in editions]
    earlier = (path for place in ["", *languages()[1:]] for path in (out / place).glob("*.html"))
    ours = [path for path in earlier if output.is_unedited(path, path.name)]  # not a renamed copy
    pages: dict[Path, bytes | None] = dict.fromkeys(ours)  # to be removed, unless written again
    for edition in editions:
        _check_names(edition)
        spoken = next((lesson for lesson in edition if lesson.code), edition[0]).language
        for lesson in edition:
            lesson.language = lesson.language if lesson.code else spoken  # no code, so no say
            with speaking(lesson.language):
                html = page(lesson, edition, editions, repo, top).encode(errors="replace")
            pages[out / lesson.page] = output.with_checksum(html, lesson.page.name)
    for path in pages:
        if os.path.lexists(path) and path not in ours:
            raise ValueError(
                f"{path} is in the way, and is not an unchanged page of this site, so nothing was "
                "written. Move it, or pass another folder to --out."
            )
    output.write(pages, overwrite=True)
    return [lesson for edition in editions for lesson in edition]


def _check_names(edition: list[Lesson]) -> None:
    answers: dict[str, str] = {}
    for path, part in ((lesson.path, part) for lesson in edition for part in lesson.exercises):
        if answers.setdefault(part["key"], part["answer"]) != part["answer"]:
            raise ValueError(f"Two exercises have the name {part['key']}. Change it in {path}.")


def _edition(folder: Path, language: str) -> list[Lesson]:
    """One language's first page, and the notebooks beside it that it links to, in its order."""
    place = Path("" if language == "en" else language)
    notebooks = {path.name: path for path in (folder / place).glob("*.ipynb")}
    name = "index.ipynb" if "index.ipynb" in notebooks else FIRST
    if name not in notebooks:
        return []
    lessons = [Lesson(notebooks.pop(name), place / "index.html", language)]
    for link in map(os.path.normpath, lessons[0].links):
        if path := notebooks.pop(link, None):
            lessons.append(Lesson(path, place / f"{path.stem}.html", language))
    return lessons
