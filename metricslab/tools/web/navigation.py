"""What surrounds a lesson on its page: the ways to other pages, and the tallies."""

import json
import os
from html import escape
from pathlib import Path
from urllib.parse import quote

from metricslab.language import _, speaking
from metricslab.tools.web.lesson import Lesson
from metricslab.tools.web.page import button, document, for_script

Edition = list[Lesson]  # those of one language, from the first page on


def page(lesson: Lesson, edition: Edition, editions: list[Edition]) -> str:
    """A lesson's whole page."""
    pages = {o.path.resolve(): _address(lesson, o.page) for others in editions for o in others}
    contents = _contents(lesson, edition)
    body = "".join(lesson.parts(pages, _tally(lesson), contents))
    if "<h1" not in body:
        body = f"<h1>{escape(lesson.title)}</h1>{body}"
    if lesson is edition[0]:
        go_on = _("Go on with {lesson}").format(lesson="<b></b>")
        body = f'<p class="go-on" hidden><a>{go_on}</a></p>{body}'
        body += "" if contents in body else contents
    if any(lesson.code.values()):
        made = _("To run or change the code, open the notebook {name} in Jupyter.")
        body += f'<p class="made"><small>{made.format(name=escape(lesson.path.name))}</small></p>'
    site = for_script({"root": _address(lesson, Path()) + "/"})
    top = _top(lesson, edition, editions)
    return document(
        lesson.title, f'{top}{body}{_turns(lesson, edition)}<div id="site">{site}</div>'
    )


def _address(here: Lesson, path: Path) -> str:
    return quote(Path(os.path.relpath(path, here.page.parent)).as_posix())


def _link(here: Lesson, there: Lesson, label: str, attributes: str = "") -> str:
    return f'<a href="{_address(here, there.page)}" {attributes}>{label}</a>'


def _top(lesson: Lesson, edition: Edition, editions: list[Edition]) -> str:
    name = _("All lessons")
    home = _address(lesson, edition[0].page)
    links = f'<a href="{home}">metricslab</a><a href="{home}#contents">{name}</a>'
    for others in editions:
        twin = next((o for o in others if o.page.name == lesson.page.name), others[0])
        if twin is not lesson:
            with speaking(twin.language):  # each catalogue has its own language's name here
                links += _link(lesson, twin, _("English"), f'lang="{twin.language}"')
    return f'<nav class="top" aria-label="{name}">{links}</nav>'


def _turns(lesson: Lesson, edition: Edition) -> str:
    place = edition.index(lesson)
    links = "".join(
        _link(lesson, edition[i], f"<small>{word}</small>{escape(edition[i].title)}", f"rel={rel}")
        for i, rel, word in [(place - 1, "prev", _("Previous")), (place + 1, "next", _("Next"))]
        if 0 <= i < len(edition)
    )
    return f'<nav class="turns">{links}</nav>'


def _contents(lesson: Lesson, edition: Edition) -> str:
    words = _("{done} of {n}")
    rows = "".join(
        f"<li>{_link(lesson, other, escape(other.title))}{_count(other, words)}</li>"
        for other in edition[1:]
    )
    kept = _("Your answers are kept in this browser, and nowhere else.")
    forget = button("forget", _("Start over"))
    sure = for_script(_("Erase all your answers in this browser?"))
    return f'<div id="contents"><ul>{rows}</ul><p><small>{kept}</small>{forget}</p>{sure}</div>'


def _tally(lesson: Lesson) -> str:
    rows = "".join(
        f'<li><a href="#{escape(name)}">{escape(title)}</a></li>'
        for name, title in lesson.core.items()
    )
    count = _count(lesson, _("Core exercises done: {done} of {n}"))
    return rows and f'<div class="tally"><p class="title">{count}</p><ul>{rows}</ul></div>'


def _count(lesson: Lesson, words: str) -> str:
    """Where the script writes how many of the lesson's core exercises are done."""
    names = list(lesson.core)
    words = words.format(done="<b>0</b>", n=len(names))
    return f'<span data-count="{escape(json.dumps(names))}">{words}</span>' if names else ""
