"""An exercise on a web page, with every verdict worked out ahead."""

from dataclasses import replace
from html import escape
from typing import Any

from metricslab.display import feedback
from metricslab.display.digits import result
from metricslab.exercises.draws import variants
from metricslab.exercises.functions import WriteFunction
from metricslab.exercises.question import Question
from metricslab.exercises.ranges import verdicts
from metricslab.language import _
from metricslab.tools.web.page import button, for_script, highlighted

SETS = 4  # of numbers, counting the lesson's own


def exercise(question: Question, number: int, code: str) -> dict[str, Any]:
    """The exercise's HTML, and what a tally needs. `code` is a function for the learner to end."""
    heading = question.heading if question.title else f"{question.heading} {number}"
    sets = [_set(q, code) for q in variants(question, SETS)]
    checked = not isinstance(question, WriteFunction)
    buttons = [
        '<button type="submit">' + _("Check") + "</button>" if checked else "",
        button("hint", _("Hint")) if question.tip else "",
        button("solution", _("Solution")),
        button("another", _("Try another")) if len(sets) > 1 else "",
        button("first", _("Back to the first")) if len(sets) > 1 else "",
    ]
    kind = "exercise screen-only" if question.needs_lesson else "exercise"
    html = (
        f'<form class="{kind}" id="{escape(question.key)}" autocomplete="off">'
        f'<p class="title">{escape(heading)}</p>'
        f'<div class="asked">{sets[0]["asked"]}</div><div class="buttons">{"".join(buttons)}</div>'
        f'<div class="reply" aria-live="polite"></div>{for_script(sets)}</form>'
    )
    return {
        "html": html,
        "key": question.key,
        "old_key": f"own-{replace(question, name='').old_key[:8]}",  # it may have had no name
        "title": question.title or heading,
        "answer": question.answer_text,
        "counts": checked and question.core,
    }


def _set(question: Question, code: str) -> dict[str, Any]:
    """One set of numbers: what is asked, and everything that may be said in reply."""
    asked = feedback.html(question.asked())
    cards = {"hint": question.hint()._repr_html_(), "solution": question.solution()._repr_html_()}
    if isinstance(question, WriteFunction):
        note = _('Write it on paper, or <a href="#notebook">in the notebook</a>, which checks it.')
        results = [[*case.values(), result(question.answer(**case))] for case in question.cases]
        table = feedback.html([[[*question.cases[0], _("result")], *results[:3]]])
        return cards | {"asked": f"{asked}{highlighted(code)}{table}<p><small>{note}</small></p>"}
    options = "".join(
        f'<label><input type="radio" name="answer" value="{letter}">'
        f"<span>({letter})</span>{feedback.html([option])}</label>"
        for letter, option in question.choices.items()
    )
    label = _("Your answer")
    if options:
        box = f'<div role="radiogroup" aria-label="{label}">{options}</div>'
    else:
        box = (
            f'<label class="box">{label}'
            '<input name="answer" maxlength="60" autocapitalize="off" spellcheck="false">'
            f"<small>{escape(question.form)}</small></label>"
        )
    return cards | {"asked": asked + box} | verdicts(question)  # type: ignore[arg-type]
