"""How a lesson declares its exercises."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from metricslab.exercises.draws import Dice, Numbers, shuffled, well_posed
from metricslab.exercises.kinds import Choose, Compute
from metricslab.language import _


@dataclass(frozen=True)
class Exercise:
    """A question's name and place. The question is made when asked for, in the language in use."""

    name: str
    make: Callable[..., Any]  # with no arguments, it uses the lesson's numbers
    draw: Callable[[Dice], Numbers] | None = None  # other arguments for `make`
    core: bool = True  # whether the lesson is unfinished without it
    opens: bool = False  # whether it opens its lesson, with a question on an earlier one

    def question(self, **numbers: Any) -> Any:
        drawn = self.drawn if self.draw else None
        question = self.make(**numbers)
        return replace(question, name=self.name, core=self.core, opens=self.opens, drawn=drawn)

    def drawn(self, *seed: str) -> Any:
        """The question with the numbers that this seed gives. A choice with none is shuffled."""
        roll = Dice(*seed)
        if not self.draw:
            question = self.question()
            return shuffled(question, roll) if isinstance(question, Choose) else question
        while True:
            question = self.question(**self.draw(roll))
            if not isinstance(question, Compute) or well_posed(question):
                return question


def opening(name: str, make: Callable[..., Any], draw: Callable[[Dice], Numbers]) -> Exercise:
    """A lesson's first question. It is on an earlier lesson, so this one can be done without it."""
    return Exercise(name, make, draw, core=False, opens=True)


@dataclass(frozen=True)
class Lesson:
    name: str  # what progress() takes
    title: str  # in English
    notebook: str
    exercises: Sequence[Exercise]  # in the order of the notebook's cells
    practice: Sequence[Exercise] = ()  # in no notebook, but on the worksheet or in the quiz

    @property
    def heading(self) -> str:
        """Such as "4. F1", in the language in use. The review has no number."""
        number = self.notebook[:2]
        return f"{int(number)}. {_(self.title)}" if number.isdigit() else _(self.title)
