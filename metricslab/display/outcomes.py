"""The colour, shape and name of each outcome and class, so that all tables and pictures agree."""

from typing import Any, NamedTuple

from metricslab.display.formulas import FRACTIONS
from metricslab.language import N_, _


class Outcome(NamedTuple):
    """Triangles are positives and squares negatives; flagged cases are filled in."""

    meaning: str
    colour: str
    symbol: str
    positive: bool
    flagged: bool


# In the order of the matrix as scikit-learn lays it out: a row for each true class.
OUTCOMES = {
    "tn": Outcome(N_("rightly unflagged"), "#3d6a9e", "□", positive=False, flagged=False),
    "fp": Outcome(N_("false alarm"), "#c24e00", "■", positive=False, flagged=True),
    "fn": Outcome(N_("miss"), "#a62a7c", "△", positive=True, flagged=False),
    "tp": Outcome(N_("hit"), "#00785a", "▲", positive=True, flagged=True),
}


def outcome_of(positive: bool, flagged: bool) -> Outcome:
    """What becomes of one case."""
    return next(o for o in OUTCOMES.values() if (o.positive, o.flagged) == (positive, flagged))


def used_by(metric: str | None) -> list[str]:
    """The outcomes that a metric looks at. With no metric, all four."""
    return [key for key in OUTCOMES if metric is None or key.upper() in FRACTIONS[metric].bottom]


def class_names(classes: tuple[Any, Any] = (0, 1)) -> tuple[str, str]:
    """What to call the negative and the positive class."""
    negative, positive = classes
    if positive == 1 and negative in (0, -1, None):
        return _("negative"), _("positive")
    return _("negative") if negative is None else str(negative), str(positive)
