"""What a learner has done: in one lesson, or in the whole series."""

from dataclasses import dataclass
from functools import cache

from metricslab.display import advice, markup
from metricslab.display.feedback import Block, Card, Code, Image, ShownAsCard, Verbatim
from metricslab.exercises.saved import store
from metricslab.exercises.store import Entries
from metricslab.language import N_, _, get_language
from metricslab.questions import EXERCISES, LESSONS, OPTIONAL

TITLES = {
    "start": N_("Start here"),
    "accuracy": N_("Accuracy"),
    "precision": N_("Precision"),
    "recall": N_("Recall"),
    "f1": N_("F1"),
    "roc": N_("ROC"),
    "pr": N_("PR"),
    "choosing": N_("Choosing"),
    "many_classes": N_("Many classes"),
    "your_model": N_("Your model"),
}


@dataclass(frozen=True, repr=False)
class Progress(ShownAsCard):
    """The tally of one lesson, or of all. On the page it keeps itself up to date."""

    lesson: str | None

    def card(self) -> Card:
        entries = store.read()
        blocks = _exercises(self.lesson, entries) if self.lesson else _lessons(entries)
        lessons = [self.lesson] if self.lesson else list(LESSONS)
        done = [is_done for lesson in lessons for is_done in _core(lesson, entries)]
        for code in list(advice.failed.values())[:1]:
            blocks += [_("A cell on this page has an error. It begins:"), Code(code)]
        title = _("Core exercises done: {done} of {n}").format(done=sum(done), n=len(done))
        return Card(title, [*blocks, Verbatim(store.problem)], "good" if all(done) else "note")

    def _ipython_display_(self) -> None:
        from metricslab.exercises.tally_form import TallyForm  # which loads ipywidgets

        TallyForm(self)


def _core(lesson: str, entries: Entries) -> list[bool]:
    """Whether each of the lesson's core exercises is done."""
    return [bool(entries.get(n, {}).get("done")) for n in LESSONS[lesson] if n not in OPTIONAL]


@cache
def _title(name: str, language: str) -> str:
    return EXERCISES[name]().title


def _exercises(lesson: str, entries: Entries) -> list[Block]:
    lines: list[Block] = []
    for name in LESSONS[lesson]:
        title = _title(name, get_language())
        if name in OPTIONAL:
            title = _("{title} (optional)").format(title=title)
        if name not in entries:
            lines.append(f"○ {title}")
        elif entries[name]["done"]:
            lines.append(f"✓ {title}")
        else:
            lines.append(_("✗ {title}: look at it again").format(title=title))
    return lines


def _lessons(entries: Entries) -> list[Block]:
    """A row for each lesson, and the first unfinished one from where the learner last was."""
    names = {key: f"{n}. {_(TITLES[key])}" for n, key in enumerate(LESSONS)}
    rows, lines = [], []
    for key in LESSONS:
        done = _core(key, entries)
        count = _("{done} of {n}").format(done=sum(done), n=len(done)) + " ✓" * all(done)
        rows.append([_link(key, names[key]), f'<span style="white-space:nowrap">{count}</span>'])
        lines.append(f"{names[key]}: {count}")
    blocks: list[Block] = [Image(markup.table([], rows), "\n".join(lines))]
    keys = list(LESSONS)
    times = [max(entries.get(name, {}).get("time", "") for name in LESSONS[key]) for key in keys]
    last = max(1, times.index(max(times)))  # not lesson 0, which is where this is shown
    for key in keys[last:] + keys[:last]:
        if not all(_core(key, entries)):
            go_on = _("Go on with {lesson}").format(lesson=names[key])
            return [*blocks, Image(f"<b>{_link(key, go_on)}</b>", go_on)]
    return blocks


def _link(lesson: str, words: str) -> str:
    name = "start_here" if lesson == "start" else lesson
    return f'<a href="{list(LESSONS).index(lesson):02}_{name}.ipynb">{markup.text(words)}</a>'
