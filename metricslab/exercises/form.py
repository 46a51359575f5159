"""An exercise on the page: its question, its controls, and the feedback under them."""

import re
from dataclasses import replace

from IPython.display import display

from metricslab.display import advice
from metricslab.display.controls import Form, Pane, box, fill, reply, row
from metricslab.display.feedback import Block, Card, Code, Verbatim
from metricslab.exercises import saved
from metricslab.exercises.draws import DRAWS, another
from metricslab.exercises.functions import WriteFunction
from metricslab.exercises.question import NOT_ATTEMPTED, RAISED, RIGHT, WRONG, Question, Result
from metricslab.language import _

SETS = 99  # of new numbers, after which they come round again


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
        check = self.button(_("Check"), self.check).add_class("metricslab-main")
        self.controls.children = (self.box, check, *self.controls.children)
        self.back = self.button(_("First numbers"), lambda: self.ask(0))
        if original.name in DRAWS:
            again = self.button(_("Try another"), lambda: self.ask(self.numbers % SETS + 1))
            self.controls.children += (again, self.back)
        last = saved.last(original)
        answer, numbers = last.get("answer", ""), last.get("numbers", "")
        self.ask(int(numbers) if re.fullmatch("[0-9][0-9]?", numbers) else 0, answer)
        self.show(*self.judge(answer))

    def ask(self, numbers: int, answer: str = "") -> None:
        self.numbers = numbers
        self.question = q = another(self.original, numbers) or self.original
        self.asked.show(Card(q.heading, [*q.asked(), "" if q.choices else q.form], "question"))
        fill(self.box, answer, q.choices)
        self.verdict.show()
        self.help.show()
        self.back.layout.display = None if numbers else "none"

    def check(self) -> None:
        result = self.question.mark(self.box.value)
        if not result.answered:
            return self.verdict.show(result.card())
        saved.keep(self.original, self.box.value, result.state, self.numbers)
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


def show(question: Question | None, result: Result | None = None) -> None:
    """An exercise, or what its check() gave."""
    if isinstance(question, WriteFunction):
        form = HelpForm(question)
        form.verdict.show(*(_on_function(question, result) if result else []), *_trouble())
        form.show(*form.asked.cards, *form.verdict.cards)
    elif result:
        display(result.card(), *_trouble())
    elif question:
        AnswerForm(question)


def _on_function(question: WriteFunction, result: Result) -> list[Card]:
    last = saved.last(question)
    if result.state == NOT_ATTEMPTED and last.get("state") in (RIGHT, WRONG, RAISED):
        earlier = _with(Result(last["state"], []), _("Your saved answer:"), Code(last["answer"]))
        return [earlier, result.card()]
    return advice.unrun(result.error) or [result.card()]


def _with(result: Result, *first: Block) -> Card:
    card = result.card()
    return replace(card, blocks=[*first, *card.blocks])


def _trouble() -> list[Card]:
    return [Card("", [Verbatim(saved.store.problem)])] if saved.store.problem else []
