"""Read an answer as a person would write it. Nothing that is typed is ever run as code."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from metricslab.language import _

LONGEST = 60
DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
NUMBER = re.compile(rf"({DECIMAL}) *(?:(%)|/ *({DECIMAL}))?")
THOUSANDS = re.compile(r"[1-9]\d{0,2}([, ]\d{3})+")
SIGNS = str.maketrans("。−⁄÷", ".-//")


class Unclear(ValueError):
    """The answer cannot be marked as it stands. The message asks for what is missing."""


class Typed(NamedTuple):
    """A number, and how far rounding to its last digit may have moved it."""

    value: float
    rounding: float


def tidy(answer: object) -> str:
    """The answer as plain text: ７７％ becomes 77%. Empty if there is no answer."""
    if answer is None or answer is ...:
        return ""
    text = unicodedata.normalize("NFKC", str(answer)).translate(SIGNS)
    return " ".join(text.split()).strip("\"'“”‘’ ").casefold()


def read_number(answer: object, whole: bool = False) -> Typed:
    """Read 0.769, 0,769, 76.9% or 10/13. If a whole number is due, 1,200 is twelve hundred."""
    text = tidy(answer).lstrip("=≈ ").removesuffix(".")
    if whole and THOUSANDS.fullmatch(text):
        text = re.sub("[, ]", "", text)
    match = NUMBER.fullmatch(text.replace(",", ".")) if len(tidy(answer)) <= LONGEST else None
    if not match or (match[3] and not Decimal(match[3])):
        if whole:
            raise Unclear(_("That does not read as a number. Write digits alone, such as 12."))
        raise Unclear(_("That does not read as one number. Write it like 0.125, 12.5% or 1/8."))
    number = Decimal(match[1]).scaleb(-2 if match[2] else 0)
    if match[3]:
        return Typed(float(number / Decimal(match[3])), 0)
    last_place = int(number.as_tuple().exponent)
    return Typed(float(number), 10.0**last_place / 2 if last_place < 0 else 0)


def read_share(answer: object) -> Typed:
    """Read a number from 0 to 1."""
    typed = read_number(answer)
    if 1 < typed.value <= 100 and not {"%", "/"} & set(tidy(answer)):
        message = _("The answer lies between 0 and 1. Do you mean {value:g}%? Then add the % sign.")
        raise Unclear(message.format(value=typed.value))
    return typed


def read_letter(answer: object, letters: str) -> str:
    """Read b, B, (b) or b."""
    letter = tidy(answer).strip("()[].、 ")
    if letter not in list(letters) or len(tidy(answer)) > LONGEST:
        raise Unclear(_("Answer with one letter, from a to {last}.").format(last=letters[-1]))
    return letter
