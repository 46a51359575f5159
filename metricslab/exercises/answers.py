"""Read an answer as a person would write it. Nothing that is typed is ever run as code."""

import re
from decimal import Decimal
from typing import NamedTuple

from metricslab.language import AROUND_A_LETTER, _, folded

LONGEST = 60
DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
NUMBER = re.compile(rf"({DECIMAL}) *(?:(%)|/ *({DECIMAL}))?")
THOUSANDS = re.compile(r"[1-9]\d{0,2}([, ]\d{3})+")
OUT_OF = re.compile(" (?:out of|of|in) ")
# Only listed words may follow a number, since others change it: 3 thousand, 3 fifths, 3万.
UNIT = re.compile(
    r" (?:(?:mistake|error|coin|case|email|pair)s?|accuracy|precision|recall|specificity|f1|auc)$"
    r"| ?(?:[个次封枚元]|[个次封枚]?(?:错误|邮件|金币|硬币))$"
)
SIGNS = str.maketrans("。−⁄÷", ".-//")
STEP_SIGNS = dict.fromkeys("↑上", "u") | dict.fromkeys("→右", "r") | dict.fromkeys(" ,.。、-", "")


class Unclear(ValueError):
    """The answer cannot be marked as it stands. The message asks for what is missing."""


class Typed(NamedTuple):
    """A number, and how far rounding to its last digit may have moved it."""

    value: float
    rounding: float
    bare: bool = False  # neither a percentage nor a fraction


def tidy(answer: object) -> str:
    """The answer as plain text: ７７％ becomes 77%. Empty if there is no answer."""
    if answer is None or answer is ...:
        return ""
    return folded(answer).translate(SIGNS).strip("\"'“”‘’ ")


def read_number(answer: object, whole: bool = False) -> Typed:
    """Read 0.769, 0,769, 76.9%, 10/13 or 10 of 13. If a whole number is due, 1,200 is 1200."""
    text = tidy(answer)[:LONGEST].lstrip("=≈ ").removesuffix(".")
    text = re.sub("per ?cent$", "%", UNIT.sub("", text))
    if OUT_OF.search(text):
        text = OUT_OF.sub("/", THOUSANDS.sub(lambda n: re.sub("[, ]", "", n[0]), text))
    if whole and THOUSANDS.fullmatch(text):
        text = re.sub("[, ]", "", text)
    match = NUMBER.fullmatch(text.replace(",", ".")) if len(tidy(answer)) <= LONGEST else None
    if not match or (match[3] and not Decimal(match[3])):
        if whole:
            raise Unclear(_("That does not read as a number. Write digits alone, such as 12."))
        raise Unclear(_("That is not one number. Calculate it, and write it like 0.125 or 1/8."))
    number = Decimal(match[1]).scaleb(-2 if match[2] else 0)
    if match[3]:
        return Typed(float(number / Decimal(match[3])), 0)
    last_place = int(number.as_tuple().exponent)
    return Typed(float(number), 10.0**last_place / 2 if last_place < 0 else 0, not match[2])


def read_letter(answer: object, letters: str) -> str:
    """Read b, B, (b) or b."""
    letter = tidy(answer).strip(AROUND_A_LETTER)
    if letter not in list(letters) or len(tidy(answer)) > LONGEST:
        raise Unclear(_("Answer with one letter, from a to {last}.").format(last=letters[-1]))
    return letter


def read_steps(answer: object) -> str:
    """Read UUR, u u r or ↑↑→."""
    return tidy(answer).translate(str.maketrans(STEP_SIGNS)).upper()


def is_option(answer: object, option: str) -> bool:
    """Whether the answer is all of the option, or its short form: FN for "A miss (FN)"."""

    def bare(text: object) -> str:
        return re.sub("^(an?|the|about) |^约 ?", "", tidy(text).strip("`. "))

    parts = re.fullmatch(r"(.+?) ?\(([a-z]\w+)\)", bare(option))
    return bare(answer) in (bare(option), *(parts.groups() if parts else ()))
