"""What a learner has done: in one lesson, or in the whole series."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from metricslab.display import advice, markup
from metricslab.display.feedback import Block, Card, Code, Image, ShownAsCard, Verbatim
from metricslab.exercises.lessons import Exercise, Lesson
from metricslab.exercises.saved import store
from metricslab.exercises.store import Entries
from metricslab.language import _, get_language


@dataclass(frozen=True, repr=False)
class Progress(ShownAsCard):
    """The tally of one lesson, or of all. On the page it keeps itself up to date."""

    series: Mapping[str, Lesson]
    lesson: str | None

    def card(self) -> Card:
        entries = store.read()
        if self.lesson:
            lessons = [self.series[self.lesson]]
            blocks: list[Block] = [_line(exercise, entries) for exercise in lessons[0].exercises]
        else:
            lessons = list(self.series.values())
            blocks = [_table(lessons, entries), _go_on(lessons, entries)]
        if advice.failed:
            first_line = next(iter(advice.failed.values()))
            blocks += [_("A cell on this page has an error. It begins:"), Code(first_line)]
        done = [is_done for lesson in lessons for is_done in _core(lesson, entries)]
        title = _("Core exercises done: {done} of {n}").format(done=sum(done), n=len(done))
        return Card(title, [*blocks, Verbatim(store.problem)], "good" if all(done) else "note")


def _core(lesson: Lesson, entries: Entries) -> list[bool]:
    """Whether each of the lesson's core exercises is done."""
    return [bool(entries.get(e.name, {}).get("done")) for e in lesson.exercises if e.core]


@cache
def _title(exercise: Exercise, language: str) -> str:
    return exercise.question().title


def _line(exercise: Exercise, entries: Entries) -> str:
    title = _title(exercise, get_language())
    if exercise.opens:
        title = _("{title} (from an earlier lesson)").format(title=title)
    elif not exercise.core:
        title = _("{title} (optional)").format(title=title)
    if exercise.name not in entries:
        return f"○ {title}"
    if entries[exercise.name]["done"]:
        return f"✓ {title}"
    return _("✗ {title}: look at it again").format(title=title)


def _table(lessons: Sequence[Lesson], entries: Entries) -> Block:
    rows, lines = [], []
    for lesson in lessons:
        done = _core(lesson, entries)
        count = _("{done} of {n}").format(done=sum(done), n=len(done))
        if all(done):
            count += " ✓"
        unbroken = f'<span style="white-space:nowrap">{count}</span>'
        rows.append([_link(lesson, lesson.heading), unbroken])
        lines.append(f"{lesson.heading}: {count}")
    return Image(markup.table([], rows), "\n".join(lines))


def _go_on(lessons: list[Lesson], entries: Entries) -> Block:
    """A link to the first unfinished lesson, from where the learner last was."""
    times = [
        max(entries.get(exercise.name, {}).get("time", "") for exercise in lesson.exercises)
        for lesson in lessons
    ]
    last = max(1, times.index(max(times)))  # not lesson 0, which is where this is shown
    for lesson in lessons[last:] + lessons[:last]:
        if not all(_core(lesson, entries)):
            words = _("Go on with {lesson}").format(lesson=lesson.heading)
            return Image(f"<b>{_link(lesson, words)}</b>", words)
    return ""


def _link(lesson: Lesson, words: str) -> str:
    return f'<a href="{lesson.notebook}">{markup.text(words)}</a>'
