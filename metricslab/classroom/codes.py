"""Class codes and student IDs, which mean the same however they are typed."""

import re
import unicodedata
from typing import NamedTuple

from metricslab.language import _

USUAL_LESSONS = (1, 2, 3, 4, 5, 6)
UNSEEN = {"Zs", "Zl", "Zp", "Cc", "Cf", "Cs"}  # Unicode's spaces, controls and format marks


def plain(text: object) -> str:
    """Without letter case, full-width forms, spaces, or the invisible marks that pasting brings."""
    folded = unicodedata.normalize("NFKC", str(text)).casefold()
    return "".join(c for c in folded if unicodedata.category(c) not in UNSEEN)


class ClassCode(NamedTuple):
    """The code carries the choice of lessons, so student and grader cannot disagree about it."""

    name: str
    lessons: tuple[int, ...]

    def __str__(self) -> str:
        if self.lessons == USUAL_LESSONS:
            return self.name
        return f"{self.name}@{','.join(map(str, self.lessons))}"


def read_class_code(text: object) -> ClassCode:
    """Read maple, which sets lessons 01 to 06, or maple@1-4, or maple@2,5-7."""
    name, at, choice = plain(text).partition("@")
    parts = re.split("[,、]", choice if at else "1-6")
    spans = [re.fullmatch("0?([1-9])(?:[-–—~]0?([1-9]))?", part) for part in parts]
    ranges = [range(int(s[1]), int(s[2] or s[1]) + 1) if s else range(0) for s in spans]
    if not name or not all(ranges):
        message = _(
            "{code!r} is not a class code. Write a name, such as maple, or a name and some "
            "lessons from 1 to 9, such as maple@1-4 or maple@2,5."
        )
        raise ValueError(message.format(code=str(text)))
    return ClassCode(name, tuple(sorted(set().union(*ranges))))
