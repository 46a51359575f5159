"""What surrounds a lesson on its page: the ways to other pages and to its notebook, and tallies."""

import json
import os
from html import escape
from pathlib import Path
from posixpath import relpath
from urllib.parse import quote

from metricslab.language import _, speaking
from metricslab.tools.web.lesson import Lesson
from metricslab.tools.web.page import button, document, for_script
from metricslab.tools.web.slider import SHARED

Edition = list[Lesson]  # those of one language, from the first page on


def page(lesson: Lesson, edition: Edition, editions: list[Edition], repo: str, top: Path) -> str:
    """A lesson's whole page. `repo` may name a repository on GitHub, whose top folder is `top`."""
    here = lesson.page.parent.as_posix()
    pages = {o.path: quote(relpath(o.page.as_posix(), here)) for each in editions for o in each}

    def address(link: str) -> str | None:
        file = Path(os.path.normpath(lesson.folder / link))
        if repo and file not in pages and file.is_file() and file.is_relative_to(top):
            return f"https://github.com/{repo}/blob/HEAD/{quote(file.relative_to(top).as_posix())}"
        return pages.get(file)

    tally, total = _tallies(lesson, edition)
    body = "".join(lesson.parts(address, tally, total))
    lessons = []  # the script puts a count beside the first page's link to each
    if lesson is edition[0]:
        go_on = _("Go on with {lesson}").format(lesson="<b></b>")
        body = f'<p class="go-on" hidden><a>{go_on}</a></p>{body}{"" if total in body else total}'
        words = _("{done} of {n}")
        lessons = [[pages[o.path], o.title, _count(_core([o]), words)] for o in edition[1:]]
    old_keys = {part["old_key"]: part["key"] for other in edition for part in other.exercises}
    site = for_script({"root": relpath(".", here) + "/", "lessons": lessons, "oldKeys": old_keys})
    way = _way_to_notebook(repo, lesson.path.relative_to(top))
    foot = f'{_neighbours(lesson, edition, pages)}<p id="notebook"><small>{way}</small>{site}</p>'
    head = SHARED + _top(lesson, pages[edition[0].path], editions, pages)
    return document(lesson.title, head + body + foot)


def _top(lesson: Lesson, home: str, editions: list[Edition], pages: dict[Path, str]) -> str:
    name = _("All lessons")
    links = f'<a href="{home}">metricslab</a><a href="{home}#contents">{name}</a>'
    for others in editions:
        other = next((o for o in others if o.page.name == lesson.page.name), others[0])
        with speaking(other.language):  # each catalogue has its own language's name here
            words = _("English")
        if other is not lesson:
            links += f'<a href="{pages[other.path]}" lang="{other.language}">{words}</a>'
    return f'<nav class="top" aria-label="{name}">{links}</nav>'


def _neighbours(lesson: Lesson, edition: Edition, pages: dict[Path, str]) -> str:
    place, links = edition.index(lesson), ""
    for i, rel, word in [(place - 1, "prev", _("Previous")), (place + 1, "next", _("Next"))]:
        if 0 <= i < len(edition):
            label = f"<small>{word}</small>{escape(edition[i].title)}"
            links += f'<a href="{pages[edition[i].path]}" rel="{rel}">{label}</a>'
    return f'<nav class="neighbours">{links}</nav>'


def _way_to_notebook(repo: str, notebook: Path) -> str:
    if not repo:
        words = _("To run or change this page, ask your teacher for {notebook} and its files.")
        return words.format(notebook=escape(notebook.name))
    words = _(
        'To run or change this page, <a href="{binder}">open its notebook on Binder</a>, '
        'or <a href="{source}">get the source from GitHub</a>.'
    )
    path = quote(notebook.as_posix())
    binder = f"https://mybinder.org/v2/gh/{repo}/HEAD?urlpath=lab/tree/{quote(path)}"
    return words.format(binder=binder, source=f"https://github.com/{repo}/blob/HEAD/{path}")


def _core(lessons: list[Lesson]) -> dict[str, str]:
    """The titles of the core exercises that a page can check, by key."""
    return {e["key"]: e["title"] for lesson in lessons for e in lesson.exercises if e["counts"]}


def _tallies(lesson: Lesson, edition: Edition) -> tuple[str, str]:
    """The lesson's list of exercises, and the total of all lessons."""
    words, core = _("Core exercises done: {done} of {n}"), _core([lesson])
    rows = "".join(f'<li><a href="#{quote(k)}">{escape(t)}</a></li>' for k, t in core.items())
    tally = rows and f'<div class="tally">{_count(core, words)}<ul>{rows}</ul></div>'
    kept = _("Your answers are kept in this browser, and nowhere else.")
    kept = f"<p><small>{kept}</small>" + button("forget", _("Start over")) + "</p>"
    sure = for_script(_("Erase all your answers in this browser?"))
    count = _count(_core(edition), words)
    return tally, count and f'<div class="tally total">{count}{kept}{sure}</div>'


def _count(core: dict[str, str], words: str) -> str:
    """Where the script writes how many of these exercises are done."""
    words = words.format(done="<b>0</b>", n=len(core))
    return f'<span data-count="{escape(json.dumps(list(core)))}">{words}</span>' if core else ""
