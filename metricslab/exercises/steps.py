"""The kind of question whose answer is an ROC curve, typed as its steps: U for up, R for right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from metricslab.display.feedback import Block, Image
from metricslab.exercises.answers import Unclear, read_steps
from metricslab.exercises.question import RIGHT, Question, Result
from metricslab.language import _
from metricslab.metrics.scores import Scores


def ranked(steps: str) -> Scores:
    """The ranked list whose ROC curve takes these steps."""
    return Scores([step == "U" for step in steps], range(len(steps), 0, -1))


@dataclass(frozen=True, kw_only=True, repr=False)
class DrawRoc(Question):
    """Draw the ROC curve of a short ranked list with no ties. Each verdict shows the curve."""

    answer: str  # such as "UURURU"

    @property
    def answer_text(self) -> str:
        return self.answer

    @property
    def form(self) -> str:
        form = _("Type the {n} steps in order, as letters: U for up and R for right.")
        return form.format(n=len(self.answer))

    def repeats(self, earlier: Sequence[Question]) -> bool:
        return any(q.answer_text == self.answer for q in earlier)  # marking would draw each curve

    def judge(self, answer: object) -> Result:
        steps = read_steps(answer)
        if steps == self.answer.translate(str.maketrans("UR", "RU")):
            swapped = _("Up and right are swapped. A positive raises TPR, the vertical axis.")
            return self.wrong(mistake=swapped)
        if sorted(steps) != sorted(self.answer):
            ends = _("To end at (1, 1), the curve needs {up} steps up and {right} to the right.")
            ends = ends.format(up=self.answer.count("U"), right=self.answer.count("R"))
            raise Unclear(f"{self.form} {ends}")
        if steps == self.answer:
            return Result(RIGHT, self.explained())
        return self.wrong(_curve(_("your curve"), steps), mistake=self._slip(steps))

    def _slip(self, steps: str) -> str:
        if steps == self.answer[::-1]:
            return _("You started from the lowest score. The highest is flagged first.")
        i = next(i for i, step in enumerate(steps) if step != self.answer[i])
        if self.answer[i] == "U":
            slip = _("Look at step {n}. That case is positive: flagging it raises TPR, not FPR.")
        else:
            slip = _("Look at step {n}. That case is negative: flagging it raises FPR, not TPR.")
        return slip.format(n=i + 1)

    def explained(self) -> list[Block]:
        return [self.working, _curve(_("the model"), self.answer)]


def _curve(name: str, steps: str) -> Image:
    curve = ranked(steps).roc_curve()
    points = ", ".join(f"({x:.2g}, {y:.2g})" for x, y in zip(curve.x, curve.y, strict=True))
    alt = _("An ROC curve through the points {points}.").format(points=points)
    return curve_image("roc", {name: ranked(steps)}, alt)


def curve_image(kind: Literal["roc", "pr"], models: dict[str, Scores], alt: str) -> Image:
    """Curves without their areas, which could give an answer away."""
    from metricslab import plot  # matplotlib is slow to load, and most questions need none

    picture = getattr(plot, kind)(models, areas=False)
    return Image(picture.as_html(alt=alt), alt)
