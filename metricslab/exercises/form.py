"""An exercise on the page: its question, its controls, and the feedback under them."""

import re
from dataclasses import replace

from IPython.display import display

from metricslab.display import advice
from metricslab.display.controls import Form, Pane, box, fill, reply, row
from metricslab.display.feedback import Block, Card, Code, Verbatim
from metricslab.exercises import saved
from metricslab.exercises.draws import variants
from metricslab.exercises.functions import WriteFunction
from metricslab.exercises.question import NOT_ATTEMPTED, RAISED, RIGHT, WRONG, Question, Result
from metricslab.exercises.tally import Progress
from metricslab.exercises.tally_form import TallyForm
from metricslab.language import _


class HelpForm(Form):
    """A question with Hint and Solution. That is all that a function needs: its cell is its box."""

    def __init__(self, question: Question) -> None:
        super().__init__()
        self.question = question
        self.asked, self.verdict, self.help = Pane(question.card()), reply(), Pane()
        self.controls = row(
            self.button(_("Hint"), lambda: self.toggle(self.question.hint())),
            self.button(_("Solution"), lambda: self.toggle(self.question.solution())),
        )
        self.children = [self.asked, self.controls, self.verdict, self.help]
        self.add_class("metricslab-exercise")

    def toggle(self, card: Card) -> None:
        if card in self.help.cards:
            self.help.show()
        else:
            self.help.show(card)


class AnswerForm(HelpForm):
    """A question that is answered by typing or choosing, resumed from its saved answer."""

    def __init__(self, original: Question) -> None:
        super().__init__(original)
        self.original, self.box = original, box(_("Your answer"), original.choices)
        self.furthest = 0  # the last set of numbers that has been shown
        check = self.button(_("Check"), self.check).add_class("metricslab-main")
        self.controls.children = (self.box, check, *self.controls.children)
        self.back = self.button(_("Back to the first"), lambda: self.ask(0))
        if original.drawn:
            again = self.button(_("Try another"), self.another)
            self.controls.children += (again, self.back)
        self.resume(_last(original))

    def resume(self, last: dict[str, str]) -> None:
        """Show the saved answer only beside numbers with which it gets its saved verdict."""
        answer, numbers = last.get("answer", ""), last.get("numbers", "")
        furthest = int(numbers) if re.fullmatch("[0-9][0-9]?", numbers) else 0
        # 0.2 counted the sets that repeat an answer too, so its set may now come earlier.
        for n, question in reversed(list(enumerate(variants(self.original, furthest + 1)))):
            if not last or question.mark(answer).state == last["state"]:
                self.ask(n, answer)
                return self.show(*self.judge(answer))
        self.ask(0)
        changed = _("This exercise has changed since you answered it. You answered: {answer}")
        self.help.show(Card("", [Verbatim(changed.format(answer=answer[:80]))]))
        self.show(*self.judge(""))

    def ask(self, numbers: int, answer: str = "") -> None:
        self.numbers, self.furthest = numbers, max(numbers, self.furthest)
        self.question = q = variants(self.original, most=numbers + 1)[numbers]
        self.asked.show(Card(q.heading, [*q.asked(), "" if q.choices else q.form], "question"))
        fill(self.box, answer, q.choices)
        self.verdict.show()
        self.help.show()
        self.back.layout.display = None if numbers else "none"

    def another(self) -> None:
        if len(variants(self.original, most=self.furthest + 2)) > self.furthest + 1:
            self.ask(self.furthest + 1)
        else:
            self.furthest = -1  # so the next press gives the first numbers
            line = _(
                "You have seen every version of this exercise. "
                "Press Try another to go through them again."
            )
            self.help.show(Card("", [line]))

    def check(self) -> None:
        result = self.question.mark(self.box.value)
        if not result.answered:
            return self.verdict.show(result.card())
        saved.keep(self.original.key, self.box.value, result.state, self.numbers)
        self.save(*self.judge(self.box.value))
        if result.state == RIGHT:
            self.help.show()

    def judge(self, answer: str) -> list[Card]:
        """Show the verdict on an answer. Return the cards that say the same with no controls."""
        cards = _trouble()
        if (result := self.question.mark(answer)).answered:
            # The verdict quotes its answer, so that it cannot pass for one on the next thing typed.
            shown = f"({answer})" if answer in self.question.choices else answer[:80]
            quoted = Verbatim(_("Your answer: {answer}").format(answer=shown))
            cards.insert(0, _with(result, quoted))
        self.verdict.show(*cards)
        return [self.question.card(), *cards, Card("", [_("Run this cell to answer.")])]


def show(shown: Question | Result | Progress) -> None:
    """An exercise, what its check() gave, or a tally."""
    if isinstance(shown, Progress):
        TallyForm(shown)
    elif isinstance(shown, WriteFunction):
        how = _(
            "Write your function at the top of this cell. Then add `.check(f)` to the end of the "
            "cell's last line, with your function's name in place of `f`, and run the cell."
        )
        _show_function(shown, [Card(_("How to check it"), [how])])
    elif isinstance(shown, Question):
        AnswerForm(shown)
    elif isinstance(shown.question, WriteFunction):
        _show_function(shown.question, _on_function(shown.question, shown))
    else:
        display(shown.card(), *_trouble())


def _show_function(question: WriteFunction, verdict: list[Card]) -> None:
    form = HelpForm(question)
    form.verdict.show(*verdict, *_trouble())
    form.show(*form.asked.cards, *form.verdict.cards)


def _on_function(question: WriteFunction, result: Result) -> list[Card]:
    last = _last(question)
    if result.state == NOT_ATTEMPTED and last.get("state") in (RIGHT, WRONG, RAISED):
        earlier = _with(Result(last["state"], []), _("Your saved answer:"), Code(last["answer"]))
        return [earlier, result.card()]
    return advice.unrun(result.error) or [result.card()]


def _last(question: Question) -> dict[str, str]:
    return saved.last(question.key) or saved.last(question.old_key)


def _with(result: Result, *first: Block) -> Card:
    card = result.card()
    return replace(card, blocks=[*first, *card.blocks])


def _trouble() -> list[Card]:
    return [Card("", [Verbatim(saved.store.problem)])] if saved.store.problem else []
