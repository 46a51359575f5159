"""The worksheet as a form in one cell: the cards of a `Worksheet`, between controls."""

import json
from collections import Counter
from collections.abc import Callable, Iterator

from ipywidgets import VBox

from metricslab.display.controls import Form, Pane, box, file_link, fill, reply, row
from metricslab.display.feedback import Block, Card, Verbatim
from metricslab.language import _
from metricslab.tools.classroom import records, saved
from metricslab.tools.classroom.codes import for_file_name, name_words
from metricslab.tools.classroom.worksheet import Worksheet


def worksheet(
    class_code: str = "", student_id: str | None = None, name: str = ""
) -> "Worksheet | WorksheetForm":
    """The homework form. With an ID, it is that student's `Worksheet` instead.

    >>> form = ml.worksheet()
    """
    if student_id is None:
        return WorksheetForm(class_code)
    sheet = Worksheet(class_code, student_id, name)
    sheet.show(sheet.greeting())
    return sheet


class Entry(VBox):
    """One question and its box. It keeps to its sheet, even if a click comes after a new ID."""

    def __init__(self, sheet: Worksheet, number: int, form: Form, after: Callable[[], None]):
        self.sheet, self.number, self.after = sheet, number, after
        question, card = sheet.questions[number - 1], sheet.question(number)
        self.choices = question.choices
        self.box, self.reply = box(_("Answer {n}").format(n=number), self.choices), reply()
        asked = Pane(Card(card.title, question.asked(), card.tone) if self.choices else card)
        super().__init__([asked, row(self.box), self.reply], layout={"padding": "10px 0"})
        self.on_change = form.guarded(self.record)
        self.box.observe(self.on_change, "value")
        self.fill()

    def fill(self) -> None:
        """Show the answer that the sheet has. To record it again would make an old answer new."""
        self.shown, self.unclear = self.sheet.given(self.number), ""
        self.box.unobserve(self.on_change, "value")
        fill(self.box, self.shown, self.choices)
        self.box.observe(self.on_change, "value")
        self.reply.show(self.sheet.receipt(self.number))

    def record(self) -> None:
        saved.sync(self.sheet)  # first, so that this answer is the newest
        self.unclear = self.sheet.record(self.number, self.box.value)
        saved.sync(self.sheet)
        self.shown = self.sheet.given(self.number)
        if not self.box.value.strip():  # a blank erases nothing, and the box must not say it has
            self.fill()
        self.reply.show(self.sheet.receipt(self.number, self.unclear), *_trouble())
        self.after()


class WorksheetForm:
    """The computer may be shared. So it opens empty, and leaves nothing in the saved notebook."""

    def __init__(self, class_code: str) -> None:
        self.class_code = class_code
        self.new_name: tuple[tuple[str, str], str] | None = None  # a sheet, and a name it may take

    def _ipython_display_(self) -> None:
        form = self.form = Form()
        self.boxes = [box(_("Class code")), box(_("ID")), box(_("Name"))]
        self.greeting, self.brought, self.body = reply(), reply(), VBox()
        self.summary, self.spare = Pane(), Pane()
        download = form.button(_("Download my answers"), self.download)
        leave = form.button(_("Download and remove"), self.download_and_remove)
        # A main button waits for any answer that is on its way, so the file has that too.
        self.buttons = row(*(button.add_class("metricslab-main") for button in (download, leave)))
        upload = row(form.upload(_("Carry on from a file"), self.carry_on))
        top = [row(*self.boxes), self.greeting, upload, self.brought]
        form.children = [*top, self.body, self.buttons, self.spare]
        self.open_sheet()
        form.show(*self.greeting.cards)
        self.boxes[0].value = self.class_code
        for each in self.boxes:
            each.observe(form.guarded(self.open_sheet), "value")

    def open_sheet(self) -> None:
        """Show the questions of the class code and ID that are in the boxes, and no others."""
        self.entries: list[Entry] = []
        self.body.children, self.buttons.layout.display = [], "none"
        for pane in (self.greeting, self.brought, self.spare):
            pane.show()
        sheet = self.sheet = Worksheet(*(each.value for each in self.boxes))
        if not sheet.questions:
            return self.greeting.show(sheet.greeting())
        names = {name_words(r.name) for r in saved.answers() if r.sheet == sheet.key}
        if names - {name_words(sheet.name)} and self.new_name != (sheet.key, sheet.name):
            return self.ask_for_id_again()
        self.new_name = None
        saved.sync(sheet)
        self.greeting.show(sheet.greeting(), Card("", [*_other_sheets(sheet)]), *_trouble())
        numbers = range(1, len(sheet.questions) + 1)
        self.entries = [Entry(sheet, n, self.form, self.refresh) for n in numbers]
        self.body.children, self.buttons.layout.display = [*self.entries, self.summary], None
        self.refresh()

    def ask_for_id_again(self) -> None:
        self.new_name = self.sheet.key, self.sheet.name
        self.boxes[1].value = ""
        why = _("That ID has answers under another name. They may be another student's.")
        advice = _("First check that the name in the box is yours.")
        self.greeting.show(Card(_("Type your own ID again"), [why, advice], "bad"))

    def refresh(self) -> None:
        """Bring the boxes, the list and the file into step, with any other open form too."""
        if not self.entries:
            return
        saved.sync(self.sheet)
        for entry in self.entries:
            if entry.shown != self.sheet.given(entry.number):
                entry.fill()
        advice = _(
            "On a shared computer, choose “Download and remove”, so that the form forgets your "
            "answers."
        )
        self.summary.show(self.sheet.recorded(), *self.warnings(), Card("", [advice]))
        data = records.bundle(records.IN_FILE, self.sheet.records())
        name = "answers-{}-{}.json".format(*map(for_file_name, self.sheet.key))
        self.link = file_link(name, json.dumps(data, indent=1))  # it works when Binder has gone
        self.spare.value = _("If the button does nothing, use this:") + f"<br>{self.link}<br><br>"

    def warnings(self) -> list[Card]:
        numbers = ", ".join(str(entry.number) for entry in self.entries if entry.unclear)
        warning = _("Your file will not have what you typed last for question {numbers}.")
        advice = _("Correct it, or empty the box.")
        card = Card(_("? Not recorded"), [warning.format(numbers=numbers), advice], "bad")
        return [card] if numbers else []

    def download(self) -> None:
        self.refresh()
        self.form.download(self.link)

    def download_and_remove(self) -> None:
        if not self.entries:  # a double click
            return
        if self.warnings():
            raise ValueError(_("First correct the answer that was not recorded."))
        self.download()
        saved.remove(self.sheet)
        self.type_in("", "", "")
        self.boxes[0].focus()  # the page is now short, and would be left scrolled past its end
        where = _("Your answers are now only in the file that you downloaded. Hand it in.")
        self.greeting.show(*(_trouble() or [Card(_("Removed from this form"), [where], "good")]))
        self.spare.value = _("If no file arrived, use this now:") + f"<br>{self.link}<br><br>"

    def type_in(self, class_code: str, student_id: str, name: str) -> None:
        self.boxes[0].value = ""  # so that no sheet opens for a mixture of two students
        self.boxes[1].value, self.boxes[2].value = student_id, name
        self.boxes[0].value = class_code

    def carry_on(self, content: bytes) -> None:
        """Add a file's answers to its sheet, and say what became of them."""
        if not (brought := records.read(content).records):
            raise ValueError(_("This is not the file that “Download my answers” gives."))
        last = brought[-1]
        in_file = Worksheet(last.class_code, last.student_id, last.name)
        in_file.take(brought)
        self.new_name = in_file.key, in_file.name
        self.type_in(last.class_code, last.student_id, last.name)
        self.sheet.take(brought)
        self.refresh()
        self.brought.show(_what_was_taken(in_file, self.sheet))


def _what_was_taken(in_file: Worksheet, sheet: Worksheet) -> Card:
    both = [(n, in_file.given(n), sheet.given(n)) for n in map(int, in_file.answers)]
    newer = [(n, theirs, ours) for n, theirs, ours in both if theirs != ours]
    title = _("Answers taken from the file: {taken} of {n}")
    blocks: list[Block] = []
    if newer:
        why = _("This computer has newer answers, which count. To use the file's, type them again.")
        blocks = [why, [[_("Question"), _("In the file"), _("Newer")], *newer]]
    return Card(title.format(taken=len(both) - len(newer), n=len(both)), blocks)


def _other_sheets(sheet: Worksheet) -> Iterator[Verbatim]:
    """Where this student's answers under another class code or ID are."""
    note = _(
        "Class code {code} with ID {id} has other questions. Your answers to them ({n}) are "
        "kept, and do not count here. To see them, type that code and ID again."
    )
    theirs = [r for r in saved.answers() if r.name == sheet.name or r.sheet[1] == sheet.key[1]]
    others = Counter(record.sheet for record in theirs if record.sheet != sheet.key)
    for (code, student_id), n in list(others.items())[-3:]:
        yield Verbatim(note.format(code=code, id=student_id, n=n))


def _trouble() -> list[Card]:
    return [Card("", [Verbatim(saved.store.problem)])] if saved.store.problem else []
