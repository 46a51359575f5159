"""A form in a cell: the boxes, options and buttons that exercises and the worksheet share."""

import time
from base64 import b64encode
from collections.abc import Callable, Mapping
from html import escape
from pathlib import Path

import ipywidgets as widgets

from metricslab.display import live, markup
from metricslab.display.feedback import Card, Verbatim
from metricslab.language import AROUND_A_LETTER, _, get_language, speaking

STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")
SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
STARTED = time.time()  # tells this kernel's forms from an earlier kernel's


class Pane(widgets.HTML):
    """A place for cards."""

    def __init__(self, *cards: Card) -> None:
        super().__init__()
        self.show(*cards)

    def show(self, *cards: Card) -> None:
        self.cards = cards
        self.value = _written(cards)[0]


def reply() -> Pane:
    """A pane that is hidden while the row above it waits for the kernel."""
    return Pane().add_class("metricslab-reply")


def row(*controls: widgets.Widget) -> widgets.HBox:
    """Controls side by side, as far as they fit. Enter in a row presses its main button."""
    return widgets.HBox(controls).add_class("metricslab-row")


def box(label: str, options: Mapping[str, str] | None = None) -> widgets.ValueWidget:
    """A box to type in, or options by letter."""
    box = widgets.RadioButtons() if options else widgets.Text(continuous_update=False)
    box.description = label
    return box.add_class("metricslab-box")


def fill(box: widgets.ValueWidget, answer: str, options: Mapping[str, str]) -> None:
    """Put a saved answer in its box."""
    if options:
        box.options = [(f"({k}) {text.replace('`', '')}", k) for k, text in options.items()]
        letter = answer.strip(AROUND_A_LETTER).lower()
        box.value = letter if letter in options else None
    else:
        box.value = answer


class Form(widgets.VBox):
    """Controls that stay honest when the kernel goes. Lay them out by setting `children`."""

    def __init__(self) -> None:
        super().__init__()
        self.language, self._replies = get_language(), 0
        self._trouble, self._file, self._script = Pane(), Pane(), Pane()

    def guarded(self, action: Callable[[], None]) -> Callable[..., None]:
        """The action as a callback. Its errors would otherwise go to a log that nobody reads."""

        def callback(*event: object) -> None:
            with speaking(self.language):
                self._trouble.show()
                try:
                    action()
                except Exception as error:
                    self._trouble.show(Card(_("That did not work"), [Verbatim(error)], "bad"))

        return callback

    def button(self, label: str, action: Callable[[], None]) -> widgets.Button:
        button = widgets.Button(description=label)
        button.on_click(self.guarded(action))
        return button

    def upload(self, label: str, on_bytes: Callable[[bytes], None]) -> widgets.FileUpload:
        def receive() -> None:
            files, upload.value = upload.value, ()  # so that the same file can be chosen again
            for file in files:
                on_bytes(bytes(file.content))

        upload = widgets.FileUpload(description=label, tooltip=label, icon="")
        upload.observe(self.guarded(receive), "value")
        return upload

    def download(self, link: str) -> None:
        """Have controls.js click this link."""
        self._file.value = ""
        self._file.value = link

    def show(self, *still: Card) -> None:
        """Display the form, and the cards that are saved with the notebook in its place."""
        ping = widgets.Button().add_class("metricslab-ping")
        ping.on_click(self._reply)
        self._reply()
        style = widgets.HTML(f"<style>{STYLE}</style>")
        unseen = widgets.VBox([style, ping, self._file, self._script])
        page = widgets.VBox([self, self._trouble, unseen.add_class("metricslab-hidden")])
        self._still = live.show(*_written(still), page.add_class("metricslab-form"))

    def save(self, *still: Card) -> None:
        self._still.update(*_written(still))

    def _reply(self, *event: object) -> None:
        """Run controls.js once more, which tells the page that the kernel is still there."""
        self._replies += 1
        with speaking(self.language):
            silent = escape(_("Python has not answered. If it is not busy, run this cell again."))
            restarted = escape(_("Python has restarted. Run this cell again."))
            reopened = escape(_("Run this cell to answer."))
        self._script.value = (
            f'<style data-id="{self.model_id}" data-silent="{silent}" data-restarted="{restarted}" '
            f'data-reopened="{reopened}" data-started="{STARTED}" onload="{escape(SCRIPT)}">'
            f"/* {self._replies} */</style>"
        )


def file_link(name: str, text: str) -> str:
    """A link that looks like a button, and carries the file within it."""
    address = "data:application/json;base64," + b64encode(text.encode()).decode()
    label = markup.text(name)
    return f'<a class="jupyter-button" download="{escape(name)}" href="{address}">{label}</a>'


def _written(cards: tuple[Card, ...]) -> tuple[str, str]:
    """As HTML, and as plain text."""
    return "".join(card._repr_html_() for card in cards), "\n".join(map(repr, cards))
