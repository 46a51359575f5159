"""How numbers are written."""

import math
from decimal import ROUND_HALF_UP, Decimal, localcontext

from metricslab.language import _


def fixed(value: float, decimals: int) -> str:
    """So many decimals. A half rounds up, as at school: Python would write 0.5625 as 0.562."""
    without_float_error = Decimal(f"{value:.{decimals + 9}f}")
    with localcontext(rounding=ROUND_HALF_UP):
        return f"{without_float_error:.{decimals}f}"


def number(value: float) -> str:
    """Three decimals, or more where three would pass a near miss off as 0 or 1."""
    if math.isnan(value):
        return _("undefined")
    forms = (fixed(value, decimals) for decimals in range(3, 9))
    return next((form for form in forms if float(form) not in (0, 1)), fixed(value, 3))


def result(value: float) -> str:
    """What may be a count, a cost or a share: a whole number as it is, any other as `number`."""
    return f"{value:.0f}" if float(value).is_integer() else number(value)


def percent(share: float) -> str:
    """A share as a percentage, as fine as `number`."""
    return number(share) if math.isnan(share) else f"{Decimal(number(share)):%}"


def score_text(score: float) -> str:
    """A score or threshold with every digit that it needs, so that it can be typed back in."""
    plain = f"{Decimal(str(score)):f}".removesuffix(".0")
    return plain if math.isfinite(score) and len(plain) <= 22 else str(score)
