"""Class codes and student IDs, which mean the same however they are typed."""

import re
import unicodedata
from typing import NamedTuple

from metricslab.display.feedback import Verbatim
from metricslab.language import _, folded

USUAL_LESSONS = (1, 2, 3, 4, 5, 6)
CHINESE = "㐀-鿿"
UNSEEN = {"Zs", "Zl", "Zp", "Cc", "Cf", "Cs"}  # Unicode's spaces, controls and format marks


def compact(text: object) -> str:
    """Folded, and without spaces or the invisible marks that pasting brings. It seeds the dice."""
    return "".join(c for c in folded(text) if unicodedata.category(c) not in UNSEEN)


def printable(text: object) -> str:
    """Without what a terminal would obey or a file could not hold."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", str(text))


def name_words(name: str) -> tuple[str, ...]:
    """The same for Ann Lee and LEE, Ann. A Chinese name is one word, whichever part comes first."""
    words = _words(re.sub(f"[{CHINESE}]", " ", folded(name)))
    if chinese := re.sub(f"[^{CHINESE}]", "", folded(name)):
        words.append(min(chinese[i:] + chinese[:i] for i in range(len(chinese))))
    return tuple(sorted(words))


def fits(name: str, full_name: str) -> bool:
    """Whether the names are the same, or each word of the first begins a word of the other."""
    words = _words(full_name)
    begun = [any(word.startswith(start) for word in words) for start in _words(name)]
    return name_words(name) == name_words(full_name) or (bool(begun) and all(begun))


def _words(name: str) -> list[str]:
    """Runs of letters, numbers and marks. In Hindi and Thai, most vowels are marks."""
    return "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in folded(name)).split()


def for_file_name(text: object) -> str:
    return re.sub(r"[^\w-]", "_", compact(text))[:40]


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
    name, at, choice = compact(text).partition("@")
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


def whose(name: str, student_id: str, code: ClassCode) -> Verbatim:
    line = _("{name}, ID {id}, class code {code}")
    return Verbatim(line.format(name=name, id=student_id, code=code))
