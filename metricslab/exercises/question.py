"""What every kind of question has, and the verdict on an answer."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from metricslab.display.feedback import Block, Card, Image, ShownAsCard
from metricslab.exercises.answers import Unclear, tidy
from metricslab.exercises.saved import keep
from metricslab.language import _

NOT_ATTEMPTED, RIGHT, WRONG, RAISED = "not attempted", "right", "wrong", "raised"


@dataclass(frozen=True, repr=False)
class Result(ShownAsCard):
    """The verdict on an answer. One that is too unclear to mark counts as not attempted."""

    state: str
    blocks: Sequence[Block]
    mistake: str = ""  # the known mistake that explains a wrong answer
    unclear: bool = False
    error: Exception | None = None  # what the learner's function raised
    question: "Question | None" = field(default=None, compare=False)  # whose check() gave it

    @property
    def answered(self) -> bool:
        return self.state != NOT_ATTEMPTED or self.unclear

    def card(self) -> Card:
        title, tone = {
            NOT_ATTEMPTED: (_("? Not marked yet") if self.unclear else "", "note"),
            RIGHT: (_("✓ Right"), "good"),
            WRONG: (_("✗ Not right"), "bad"),
            RAISED: (_("! Your code raised an error"), "bad"),
        }[self.state]
        return Card(title, [self.mistake, *self.blocks], tone)


def query(request: str) -> Result:
    """No verdict yet: ask for what is missing."""
    return Result(NOT_ATTEMPTED, [request], unclear=True)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]


@dataclass(frozen=True, kw_only=True, repr=False)
class Question(ShownAsCard):
    """What every kind has: the question, a tip for hint() and the working for solution()."""

    text: str
    title: str = ""
    table: Block = ()
    picture: Callable[[], Image] | None = None  # drawn only when the question is shown
    tip: str = ""
    working: str = ""
    reread: str = ""  # where it is taught, which every wrong answer is told
    name: str = ""
    core: bool = True
    opens: bool = False
    needs_lesson: bool = False  # whether it can be answered only beside its lesson's slider
    drawn: Callable[..., "Question"] | None = None  # the same with new numbers, given a seed

    def check(self, answer: object = None) -> Result:
        """Say whether the answer is right and, if it comes from a known mistake, which."""
        result = self.mark(answer)
        if result.answered:
            keep(self.key, answer, result.state)
        return replace(result, question=self)

    def hint(self) -> Card:
        """A nudge."""
        return Card(_("Hint"), [self.tip or _("This exercise has no hint.")])

    def solution(self) -> Card:
        """The worked answer."""
        return Card(_("Solution"), self.explained())

    def mark(self, answer: object) -> Result:
        """Like check(), but leaves no trace in progress()."""
        if not tidy(answer):
            return Result(NOT_ATTEMPTED, [_("There is no answer to check yet.")])
        try:
            return self.judge(answer)
        except Unclear as request:
            return query(str(request))

    @abstractmethod
    def judge(self, answer: object) -> Result:
        """The verdict on an answer that is not blank."""

    def wrong(self, *blocks: Block, mistake: str = "") -> Result:
        return Result(WRONG, [*blocks, self.reread], mistake)

    def repeats(self, earlier: Sequence["Question"]) -> bool:
        """Whether a learner who has seen these could pass by giving an old answer again."""
        return any(self.mark(q.answer_text).state == RIGHT for q in earlier)

    @property
    @abstractmethod
    def answer_text(self) -> str:
        """The right answer, as a learner would give it."""

    @property
    def key(self) -> str:
        """What its progress is saved under. With no name, it is known by its words and answer."""
        return self.name or _digest(f"{self!r}\n{self.answer_text}")

    @property
    def old_key(self) -> str:
        """What 0.2 saved its progress under."""
        return self.name or _digest(repr(self))

    @property
    def heading(self) -> str:
        if self.opens:
            return _("From an earlier lesson: {name}").format(name=self.title)
        heading = _("Exercise: {name}") if self.core else _("Optional exercise: {name}")
        return heading.format(name=self.title).rstrip(":： ")

    @property
    def choices(self) -> dict[str, str]:
        """The options by letter, if the answer is chosen and not typed."""
        return {}

    @property
    def form(self) -> str:
        """How to write the answer, unless the text says so."""
        return ""

    def asked(self) -> list[Block]:
        """The question without its options."""
        return [self.text, self.table, self.picture() if self.picture else ""]

    def in_full(self) -> list[Block]:
        return [*self.asked(), *(f"({letter}) {text}" for letter, text in self.choices.items())]

    def explained(self) -> list[Block]:
        return [self.working]

    def card(self) -> Card:
        return Card(self.heading, self.in_full(), "question")
