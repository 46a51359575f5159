"""A tally on the page, where it keeps itself up to date."""

import asyncio
from contextlib import suppress

from ipywidgets import Output

from metricslab.display.controls import Form, Pane, file_link, reply, row
from metricslab.display.feedback import Card
from metricslab.exercises.saved import bring_back, store
from metricslab.exercises.tally import Progress
from metricslab.language import _, speaking


class TallyForm(Form):
    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress, self.card, self.reply = progress, progress.card(), reply()
        self.output = Output()  # unlike a pane, it has links that open a lesson
        self.children = [self.output]
        self.add_class("metricslab-tally")
        if not progress.lesson:
            buttons = row(
                self.button(_("Download my progress"), self.send),
                self.upload(_("Bring it back"), self.receive),
                self.button(_("Start over"), self.ask_to_start_over),
            )
            self.yes_or_no = row(
                self.button(_("No, keep my answers"), self.tell),
                self.button(_("Yes, start over"), self.start_over),
            )
            self.tell()
            why = _(
                "Answers are kept on the computer that runs Python. "
                "Binder forgets them, so download them before you leave."
            )
            self.children += (buttons, self.reply, self.yes_or_no, Pane(Card("", [why])))
        self.unrun = Card("", [_("Run this cell to bring it up to date.")])
        self.show(self.card, self.unrun)
        self.refresh()

    def refresh(self) -> None:
        """Twice a second until the form is closed, since other kernels write the file too."""
        if not self.comm:
            return
        with speaking(self.language):
            before, self.card = self.card, self.progress.card()
        if self.card != before:
            self.save(self.card, self.unrun)
        data = {"text/html": self.card._repr_html_()}
        self.output.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
        with suppress(RuntimeError):  # only a kernel has an event loop
            asyncio.get_running_loop().call_later(0.5, self.refresh)

    def tell(self, *cards: Card, asking: bool = False) -> None:
        self.asking = asking
        self.reply.show(*cards)
        self.yes_or_no.layout.display = None if asking else "none"

    def send(self) -> None:
        self.download(file_link(store.path.name, store.as_text(store.read())))

    def receive(self, content: bytes) -> None:
        line = _("Answers brought back: {n}. Run all the cells of a lesson to see them.")
        self.tell(Card("", [line.format(n=bring_back(content))]))

    def ask_to_start_over(self) -> None:
        line = _("This clears your progress in every lesson. The old answers are kept in a file.")
        self.tell(Card(_("Do you want to start over?"), [line]), asking=True)

    def start_over(self) -> None:
        if not self.asking:  # the second half of a double click
            return
        kept = store.start_over()
        done = _(
            "You have started over. Run all the cells of a lesson to clear its page. Code that "
            "was typed into a cell stays until you delete it."
        )
        where = _("The old answers are kept in {file}, beside the lessons.")
        self.tell(Card("", [done, where.format(file=kept.name) if kept else ""]))
