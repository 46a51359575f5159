"""A student's questions, and the answers that they have given to them."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from IPython import get_ipython
from IPython.display import display

from metricslab.display.controls import Pane
from metricslab.display.feedback import Card, Verbatim
from metricslab.exercises.answers import Unclear, tidy
from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.store import Store, now
from metricslab.language import _, get_language
from metricslab.tools.classroom import paper, records
from metricslab.tools.classroom.codes import compact, read_class_code, whose
from metricslab.tools.classroom.records import Record

STORE = Store("homework", Record._fields)


def stored() -> list[Record]:
    """Every record that is kept beside the lessons, oldest first."""
    return sorted((Record(**entry) for entry in STORE.read().values()), key=lambda r: r.time)


class Worksheet:
    """Keeps the answers for one class code and ID, and gives no sign of whether they are right.

    What it says goes to a pane of the form or, with none, to the running cell's output.
    """

    def __init__(self, class_code: str, student_id: str, name: str) -> None:
        self.student_id, self.name = (" ".join(str(text).split()) for text in (student_id, name))
        self.questions: list[Compute | Choose] = []
        self.answers: dict[str, Record] = {}  # by the question's number
        if all(map(compact, (class_code, student_id, name))):
            self.code = read_class_code(class_code)
            if max(map(len, (str(self.code), self.student_id, self.name))) > records.LONGEST:
                message = _("Keep the class code, ID and name to {n} characters each.")
                raise ValueError(message.format(n=records.LONGEST))
            self.questions = paper.questions(self.code, self.student_id)
            self.keep([self._record("", "")])

    def keep(self, given: Iterable[Record]) -> None:
        """Take the records that were made for these questions. The newest for each one counts."""
        saved, sheet = stored(), (str(self.code), compact(self.student_id))
        ours = [r for r in (*saved, *self.answers.values(), *given) if r.sheet == sheet]
        newest = {r.question: r for r in sorted(ours, key=lambda r: r.time)}
        STORE.update(
            {" ".join((*sheet, n)): r._asdict() for n, r in newest.items() if r not in saved}
        )
        numbers = map(str, range(1, len(self.questions) + 1))
        self.answers = {n: newest[n] for n in numbers if n in newest}

    def given(self, number: int) -> str:
        return self.answers[str(number)].answer if str(number) in self.answers else ""

    def records(self) -> list[Record]:
        """Whose worksheet this is, and then each answer."""
        answers = [r._replace(name=self.name) for r in self.answers.values()]
        return [self._record("", ""), *answers]

    def greet(self, pane: Pane | None = None) -> None:
        """Say whose worksheet this is, and where their answers to other worksheets are."""
        self._show(self._absent(1) or self._greeting(), pane)

    def question(self, number: int) -> Card:
        """Show one question."""
        if absent := self._absent(number):
            return absent
        q = self.questions[number - 1]
        return Card(_("Question {n}").format(n=number), [*q.in_full(), q.form], "question")

    def answer(self, number: int, answer: object = "", *, pane: Pane | None = None) -> None:
        """Record an answer, and say how it was read. A blank or unclear one erases nothing."""
        if absent := self._absent(number):
            return self._show(absent, pane)
        q, title, query = self.questions[number - 1], "", ""
        try:
            if text := tidy(answer):
                q.read(answer)
                if not pane and get_ipython():
                    self._check_not_left_over(number, text)
                self.keep([self._record(str(number), text)])
        except Unclear as error:
            title, query = _("? Not recorded"), str(error)
        if (given := self.given(number)) and query:
            said = _("Your earlier answer still counts: {answer}").format(answer=given)
        else:
            said = _as_read(q, given)
        self._show(Card(title, [query, Verbatim(said), STORE.problem], "bad"), pane)

    def summary(self, pane: Pane | None = None) -> None:
        """List what is recorded."""
        if absent := self._absent(1):
            return self._show(absent, pane)
        given = [(n + 1, self.given(n + 1) or "—") for n in range(len(self.questions))]
        title = _("Answers recorded: {done} of {n}").format(done=len(self.answers), n=len(given))
        table = [[_("Question"), _("Answer")], *given]
        blocks = [whose(self.name, self.student_id, self.code), table]
        self._show(Card(title, blocks, "question"), pane)

    def _show(self, card: Card, pane: Pane | None) -> None:
        if pane:
            return pane.show(card)
        output: dict[str, object] = {"text/plain": repr(card), "text/html": card._repr_html_()}
        if self.questions:
            output[records.MIME] = records.bundle(records.IN_NOTEBOOK, self.records())
        display(output, raw=True)

    def _greeting(self) -> Card:
        scope = _("You have {n} questions. If you change the class code or ID, they change too.")
        apart = _(
            "Class code {code} with ID {id} has other questions. Your answers to them ({n}) are "
            "kept, and do not count here. To see them, type that code and ID again."
        )
        blocks = [whose(self.name, self.student_id, self.code), scope.format(n=len(self.questions))]
        for name in sorted({r.name for r in self.answers.values()} - {self.name}):
            ask = _("This ID has answers from {name}. If that is not you, type your own ID first.")
            blocks.append(Verbatim(ask.format(name=name)))
        others = Counter(record.sheet for record in self._elsewhere())
        for (code, student_id), n in list(others.items())[-3:]:
            blocks.append(Verbatim(apart.format(code=code, id=student_id, n=n)))
        return Card(_("Your worksheet"), blocks, "question")

    def _elsewhere(self) -> list[Record]:
        """This student's answers under another class code or ID."""
        me = self._record("", "")
        mine = [r for r in stored() if r.name == me.name or r.sheet[1] == me.sheet[1]]
        return [r for r in mine if r.question and r.sheet != me.sheet]

    def _check_not_left_over(self, number: int, text: str) -> None:
        """Unlike a box, a cell keeps its text when the class code or ID changes."""
        first = [r for r in self._elsewhere() if (r.question, r.answer) == (str(number), text)]
        if first and text != self.given(number):
            message = _(
                "You gave this answer under class code {code} with ID {id}, which has other "
                "questions. Answer the question above. If you get the same, add a dot at the end."
            )
            raise Unclear(message.format(code=first[0].class_code, id=first[0].student_id))

    def _absent(self, number: int) -> Card | None:
        """What to show if there is no such question."""
        if type(number) is not int or not 1 <= number <= paper.MOST_QUESTIONS:
            raise ValueError(_("Put the question's number first, from 1 to 10."))
        if not self.questions:
            return Card("", [_("Fill in your class code, ID and name.")])
        if number > len(self.questions):
            return Card("", [_("Your class has no question {n}. Skip it.").format(n=number)])
        return None

    def _record(self, question: str, answer: str) -> Record:
        time = max([now(), *(r.time for r in self.answers.values())])  # another clock may be ahead
        who = str(self.code), self.student_id, self.name, get_language()
        return Record(*who, question, answer, time)


def _as_read(question: Compute | Choose, answer: str) -> str:
    """0,81 or 10/13 has its value beside it."""
    if not answer:
        return _("No answer is recorded yet.")
    with suppress(Unclear):  # a file may have been edited
        if isinstance(question, Choose):
            answer = f"({question.read(answer)})"
        elif (value := f"{question.read(answer).value:.6g}").rstrip("0") != answer.rstrip("0"):
            answer = f"{answer} → {value}"
    return _("Recorded: {answer}").format(answer=answer)
