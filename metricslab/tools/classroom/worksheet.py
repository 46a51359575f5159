"""A student's questions, and the answers that they have given to them."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from IPython.display import display

from metricslab.display.feedback import Card, Verbatim
from metricslab.exercises.answers import Unclear, tidy
from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.store import now
from metricslab.language import _, get_language
from metricslab.tools.classroom import paper, records
from metricslab.tools.classroom.codes import compact, read_class_code, whose
from metricslab.tools.classroom.records import Record


class Worksheet:
    """Holds the answers for one class code and ID, and gives no sign of whether they are right.

    In a cell, `answer` and `summary` record them in the cell's output, and nowhere else.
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

    def question(self, number: int) -> Card:
        """Show one question."""
        if absent := self._absent(number):
            return absent
        q = self.questions[number - 1]
        return Card(_("Question {n}").format(n=number), [*q.in_full(), q.form], "question")

    def answer(self, number: int, answer: object = "") -> None:
        """Record an answer, and say how it was read."""
        self.show(self._absent(number) or self.receipt(number, self.record(number, answer)))

    def summary(self) -> None:
        """List what is recorded."""
        self.show(self._absent(1) or self.recorded())

    def show(self, card: Card) -> None:
        """Put a card in the running cell's output, with every record so far."""
        output: dict[str, object] = {"text/plain": repr(card), "text/html": card._repr_html_()}
        if self.questions:
            output[records.MIME] = records.bundle(records.IN_NOTEBOOK, self.records())
        display(output, raw=True)

    @property
    def key(self) -> tuple[str, str]:
        """The `sheet` of its records."""
        return str(self.code), compact(self.student_id)

    def given(self, number: int) -> str:
        return self.answers[str(number)].answer if str(number) in self.answers else ""

    def record(self, number: int, answer: object) -> str:
        """A blank or unclear answer erases nothing. Return what is unclear, if anything is."""
        if text := tidy(answer):
            try:
                self.questions[number - 1].read(answer)
            except Unclear as error:
                return str(error)
            self.answers[str(number)] = self._new_record(str(number), text)
        return ""

    def take(self, others: Iterable[Record]) -> None:
        """Add the records that were made for these questions. The newest for each one counts."""
        newest = records.newest(r for r in (*others, *self.answers.values()) if r.sheet == self.key)
        numbers = map(str, range(1, len(self.questions) + 1))
        self.answers = {n: newest[n] for n in numbers if n in newest}

    def records(self) -> list[Record]:
        """Whose worksheet this is, and then each answer."""
        answers = [r._replace(name=self.name) for r in self.answers.values()]
        return [self._new_record("", ""), *answers]

    def greeting(self) -> Card:
        """Whose worksheet this is, and what it covers."""
        if absent := self._absent(1):
            return absent
        scope = _(
            "Lessons that this class code sets: {lessons}. Questions: {n}. "
            "Another class code or ID gives other questions."
        )
        lessons = ", ".join(map(str, self.code.lessons))
        blocks = [self._whose(), scope.format(lessons=lessons, n=len(self.questions))]
        return Card(_("Your worksheet"), blocks, "question")

    def receipt(self, number: int, unclear: str = "") -> Card:
        """What is recorded for a question, and why the last answer was not."""
        given = self.given(number)
        if unclear and given:
            standing = _("Your earlier answer still counts: {answer}").format(answer=given)
        else:
            standing = _as_read(self.questions[number - 1], given)
        return Card(_("? Not recorded") if unclear else "", [unclear, Verbatim(standing)], "bad")

    def recorded(self) -> Card:
        given = [(n + 1, self.given(n + 1) or "—") for n in range(len(self.questions))]
        title = _("Answers recorded: {done} of {n}").format(done=len(self.answers), n=len(given))
        return Card(title, [self._whose(), [[_("Question"), _("Answer")], *given]], "question")

    def _whose(self) -> Verbatim:
        return whose(self.name, self.student_id, self.code)

    def _absent(self, number: int) -> Card | None:
        """What to show if there is no such question."""
        if type(number) is not int or not 1 <= number <= paper.MOST_QUESTIONS:
            raise ValueError(_("Put the question's number first, from 1 to 10."))
        if not self.questions:
            return Card("", [_("Fill in your class code, ID and name.")])
        if number > len(self.questions):
            return Card("", [_("Your class has no question {n}. Skip it.").format(n=number)])
        return None

    def _new_record(self, question: str, answer: str) -> Record:
        """It is later than every other, even one from a computer whose clock was ahead."""
        time = max([now(), *(record.time for record in self.answers.values())])
        with suppress(ValueError, OverflowError):  # a file may have been edited
            later = datetime.fromisoformat(time) + timedelta(microseconds=1)
            time = later.isoformat(timespec="microseconds")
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
