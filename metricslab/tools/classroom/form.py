"""The worksheet as a form in one cell: the cards of a `Worksheet`, between controls."""

import json
from collections.abc import Sequence

from IPython.display import display
from ipywidgets import VBox

from metricslab.display.controls import Form, Pane, box, file_link, fill, reply, row
from metricslab.display.feedback import Card
from metricslab.language import _
from metricslab.tools.classroom import records
from metricslab.tools.classroom.codes import for_file_name
from metricslab.tools.classroom.records import Record
from metricslab.tools.classroom.worksheet import Worksheet, stored


def worksheet(
    class_code: str = "", student_id: str | None = None, name: str = ""
) -> "Worksheet | WorksheetForm":
    """The homework form. With an ID, it is that student's `Worksheet` instead.

    >>> form = ml.worksheet()
    """
    if student_id is None:
        return WorksheetForm(class_code)
    sheet = Worksheet(class_code, student_id, name)
    sheet.greet()
    return sheet


class WorksheetForm:
    """It opens where the last student in this folder left off."""

    def __init__(self, class_code: str) -> None:
        self.class_code = class_code

    def _ipython_display_(self) -> None:
        form = self.form = Form()
        self.boxes = [box(_("Class code")), box(_("ID")), box(_("Name"))]
        self.greeting, self.summary, self.spare = reply(), Pane(), Pane()
        self.top = VBox([row(*self.boxes), self.greeting])
        # Python hears the press after any answer that is on its way, so the file has that too.
        download = form.button(_("Download my answers"), lambda: form.download(self.link))
        self.foot = VBox([self.summary, row(download.add_class("metricslab-main")), self.spare])
        self.upload = row(form.upload(_("Carry on from a file"), self.carry_on))
        self.open_sheet()
        form.show(*self.greeting.cards)
        # This names the student, if the notebook is handed in by mistake.
        self.unseen = display({"text/plain": ""}, raw=True, display_id=True)
        for last in stored()[-1:]:
            self.type_in(last)
        self.boxes[0].value = self.class_code or self.boxes[0].value
        for each in self.boxes:
            each.observe(form.guarded(self.open_sheet), "value")
        form.guarded(self.open_sheet)()

    def type_in(self, who: Record) -> None:
        code, student_id, name = self.boxes
        code.value = ""  # so that no sheet opens for a mixture of two students
        student_id.value, name.value, code.value = who.student_id, who.name, who.class_code

    def carry_on(self, content: bytes) -> None:
        if not (brought := records.read(content).records):
            raise ValueError(_("This is not the file that “Download my answers” gives."))
        self.type_in(brought[-1])
        self.open_sheet(brought)

    def open_sheet(self, brought: Sequence[Record] = ()) -> None:
        """Show the questions of the class code and ID that are in the boxes, and no others."""
        self.form.children = [self.top, self.upload]
        self.greeting.show()
        self.sheet = sheet = Worksheet(*(each.value for each in self.boxes))
        sheet.greet(self.greeting)
        if sheet.questions:
            sheet.keep(brought)
            questions = [self.question(sheet, n + 1) for n in range(len(sheet.questions))]
            self.form.children = [self.top, *questions, self.foot, self.upload]
            self.refresh()

    def question(self, sheet: Worksheet, n: int) -> VBox:
        """These controls keep to this sheet, even if a click comes after the ID has changed."""
        q, said = sheet.questions[n - 1], reply()
        entry = box(_("Answer {n}").format(n=n), q.choices)

        def answer() -> None:
            sheet.answer(n, entry.value, pane=said)
            if not entry.value.strip():  # a blank erases nothing, and the box must not say it has
                fill(entry, sheet.given(n), q.choices)
            if sheet is self.sheet:
                self.refresh()

        fill(entry, sheet.given(n), q.choices)
        sheet.answer(n, pane=said)
        entry.observe(self.form.guarded(answer), "value")
        card = sheet.question(n)
        asked = Pane(Card(card.title, q.asked(), card.tone) if q.choices else card)
        return VBox([asked, row(entry), said], layout={"padding": "10px 0"})

    def refresh(self) -> None:
        """Bring the list, the saved notebook and the file into step with the answers."""
        self.sheet.summary(self.summary)
        self.form.save(*self.summary.cards)
        data = records.bundle(records.IN_FILE, kept := self.sheet.records())
        self.unseen.update({"text/plain": "", records.MIME: data}, raw=True)
        name = "answers-{}-{}.json".format(*map(for_file_name, kept[0].sheet))
        self.link = file_link(name, json.dumps(data, indent=1))  # it works when Binder has gone
        self.spare.value = _("If the button does nothing, use this:") + f"<br>{self.link}<br><br>"
