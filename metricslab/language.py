"""The language that metricslab speaks. Each translation is a gettext catalogue in locale/."""

import gettext
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

LOCALE = Path(__file__).with_name("locale")
AROUND_A_LETTER = "()[].、 "  # what people type beside an option's letter

_catalogue = gettext.NullTranslations()
_language = "en"


@cache
def languages() -> list[str]:
    """English, and every language that has a catalogue."""
    return ["en", *sorted(path.parts[-3] for path in LOCALE.glob("*/LC_MESSAGES/*.mo"))]


def set_language(language: str) -> None:
    """Show everything from now on in this language: "en" or "zh".

    >>> ml.set_language("zh")
    >>> ml.datasets.inbox().classes[1]
    '垃圾邮件'
    """
    global _catalogue, _language
    if language not in languages():
        raise ValueError(f"There is no language {language!r}. Pass one of {languages()}.")
    if language != _language:
        _catalogue = gettext.translation("metricslab", LOCALE, [language], fallback=True)
        _language = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use this language within a `with` block."""
    before = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def get_language() -> str:
    """The code of the language in use."""
    return _language


def _(message: str) -> str:
    """The message in the language in use."""
    return _catalogue.gettext(message)


def N_(message: str) -> str:
    """Mark a message for the catalogue now, to be passed to _() when it is shown."""
    return message


def listed(labels: Iterable[Any], most: int = 10) -> str:
    """The first few labels, for a message."""
    names = sorted(repr(label)[:60] for label in labels)
    return ", ".join(names[:most] + ["…"] * (len(names) > most))


def folded(typed: Any) -> str:
    """Typed text without what its meaning does not depend on: width, case and extra spaces."""
    return " ".join(unicodedata.normalize("NFKC", str(typed)).casefold().split())
