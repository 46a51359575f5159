"""The caption that names the email which the threshold has just flagged."""

import numpy as np

from metricslab.datasets import Inbox
from metricslab.display.outcomes import OUTCOMES
from metricslab.explore.layers import Move, Panel, full
from metricslab.language import _
from metricslab.metrics.scores import Scores
from metricslab.plot import marks
from metricslab.plot.picture import NARROW, Picture

HEIGHT = 36  # of one email's two lines. Two that tie are side by side, or on a phone stacked.


def last_flagged(scores: Scores) -> list[Panel]:
    """That panel, if the cases are emails that can be read."""
    if not isinstance(scores, Inbox):
        return []

    def draw(picture: Picture) -> Move:
        ax = picture.chart(0, 0, picture.width, picture.height)
        marks.blank(ax, (-1, 1), (1, -1))

        def write(email: int, x: float, y: float) -> None:
            if scores.y_true[email]:
                outcome, verdict = OUTCOMES["tp"], _("Last flagged, and rightly (spam):")
            else:
                outcome, verdict = OUTCOMES["fp"], _("Last flagged, but wrongly (good email):")
            subject, heading = scores.texts[email], f"{outcome.symbol} {verdict}"
            if _(subject) != subject:
                heading += _(subject)
            marks.label(ax, x, y, heading, colour=outcome.colour, shift=(0, 9), fit=NARROW - 6)
            marks.label(ax, x, y, subject, size=14, shift=(0, -8), fit=NARROW - 6, weight="bold")

        def move(t: float) -> None:
            flagged = scores.y_score[scores.y_score >= t]
            if not len(flagged):
                marks.label(ax, 0, 0, _("No email is flagged."), colour=marks.GREY)
                return
            emails = np.flatnonzero(scores.y_score == flagged.min()).tolist()
            for email, place in zip(emails, [0] if len(emails) == 1 else [-0.5, 0.5], strict=True):
                x, y = (0, place) if picture.width == NARROW else (place, 0)
                write(email, x, y)

        return move

    return [full(draw, HEIGHT, 2 * HEIGHT)]
