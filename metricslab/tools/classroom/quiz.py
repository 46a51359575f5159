"""`metricslab quiz`: the exercises as Moodle XML. Each verdict comes from the question's judge."""

import re
from argparse import Namespace, _SubParsersAction
from collections import defaultdict
from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from itertools import product
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from metricslab import output
from metricslab.display.digits import fixed
from metricslab.display.feedback import Image, html
from metricslab.exercises.answers import read_number
from metricslab.exercises.draws import variants
from metricslab.exercises.functions import WriteFunction
from metricslab.exercises.kinds import ANY, Choose, Compute, FindThreshold
from metricslab.exercises.question import RIGHT, Question, Result
from metricslab.exercises.steps import DrawRoc
from metricslab.language import _, get_language, languages, speaking
from metricslab.questions import LESSONS

USUAL_UPLOAD = 2 * 2**20  # PHP's upload_max_filesize, unless a site has raised it
LARGEST = 10**6  # a range in Moodle has two ends
GRID = Decimal("0.000001")  # Moodle widens a range a little, so its ends move inwards to this grid
TYPES: dict[type, str] = {Compute: "numerical", Choose: "multichoice", DrawRoc: "shortanswer"}
OPTION = '<div style="margin-top:-0.4em;overflow-wrap:anywhere">{}</div>'  # level with its button
PICTURE = re.compile(r'src="data:image/svg\+xml;base64,([^"]+)"')


def add_commands(commands: _SubParsersAction) -> None:
    parser = commands.add_parser("quiz", help="write the exercises for Moodle to import")
    parser.set_defaults(run=run)
    add = parser.add_argument
    add("--out", metavar="FILE.xml", type=Path, required=True)
    add("--lang", choices=languages(), default="en", help="the language to write in")
    add("--variants", type=int, choices=(5, 10, 20), default=20, help="the most of each exercise")
    add("--overwrite", action="store_true", help="replace the file if it is already there")


def run(arguments: Namespace) -> None:
    out = arguments.out
    with speaking(arguments.lang):
        if out.suffix.lower() != ".xml":
            raise ValueError(_("Moodle imports XML. End {path} with .xml.").format(path=out))
        quiz, left_out = question_bank(arguments.variants)
        output.write({out: tostring(quiz, "UTF-8", xml_declaration=True)}, arguments.overwrite)
        wrote = _("Wrote {n} questions to {path}. Import it as Moodle XML into a question bank.")
        print(wrote.format(n=len(quiz.findall("question/name")), path=out))
        if out.stat().st_size > USUAL_UPLOAD:
            print(_("The file is over 2 MB. If Moodle refuses its size, add --variants 10."))
        for reason, names in left_out.items():
            print(reason.format(names=", ".join(names)))


def question_bank(most_variants: int) -> tuple[Element, dict[str, list[str]]]:
    """The questions by lesson and exercise, and the exercises that are left out, by reason."""
    quiz, left_out = Element("quiz"), defaultdict(list)
    for lesson in LESSONS.values():
        for exercise in (*lesson.exercises, *lesson.practice):
            q = exercise.question()
            if isinstance(q, WriteFunction):
                left_out[_("Left out, as the answer is Python code: {names}")].append(q.name)
            elif isinstance(q, FindThreshold) or q.needs_lesson:
                left_out[_("Left out, as the question needs a slider: {names}")].append(q.name)
            else:
                quiz.append(_category(f"metricslab ({get_language()})", lesson.heading, q.title))
                for n, variant in enumerate(variants(q, most_variants), 1):
                    quiz.append(_question(variant, f"{q.name} {n}"))
    return quiz, left_out


def _category(*names: str) -> Element:
    """Where the questions that follow are filed. A slash within a name is written twice."""
    element = Element("question", type="category")
    path = "/".join(name.replace("/", "//") for name in ("$course$", "top", *names))
    SubElement(SubElement(element, "category"), "text").text = path
    return element


def _question(q: Question, name: str) -> Element:
    element = Element("question", type=TYPES[type(q)])
    SubElement(SubElement(element, "name"), "text").text = name
    form, solution = q.form, html(q.explained())
    if isinstance(q, Compute):
        places = 0 if q.is_count else q.places or 3
        if places:  # Moodle reads neither fractions nor percentages
            form = _("Write a decimal number, to {n} places.").format(n=places)
        element.extend(_numbers(q, places))
    elif isinstance(q, Choose):
        # The reasons go under the question: beside its option, a reason does not fit on a phone.
        form, solution = "", html([q.working])
        SubElement(element, "shuffleanswers").text = "true"
        SubElement(element, "answernumbering").text = "none"
        element.append(_rich_text("incorrectfeedback", html([q.reread])))
        for letter, option in q.choices.items():
            right = q.mark(letter).state == RIGHT
            element.append(_answer(OPTION.format(html([option])), right))
            solution += html([f"{'✓' if right else '✗'} {option}", q.options[option]]) + "<hr>"
    elif isinstance(q, DrawRoc):
        element.extend(_paths(q))
    element.append(_rich_text("questiontext", html([*q.asked(), form])))
    element.append(_rich_text("generalfeedback", solution))
    element.append(_rich_text("hint", html([q.tip])))
    return element


def _numbers(q: Compute, places: int) -> Iterator[Element]:
    """Moodle takes the first that fits, and shows the first right one as the answer."""
    rounded = fixed(q.answer, places)
    yield _judged(rounded, q.mark(rounded))
    # Moodle cannot tell 0.67 from 0.670. Both get the verdict on 0.67, if it has a clear one.
    for digits, value in product(range(2, places), (q.answer, *q.mistakes.values())):
        for way in (ROUND_FLOOR, ROUND_CEILING):
            short = Decimal(str(value)).quantize(Decimal(10) ** -digits, way)
            result = q.mark(short)
            if not result.unclear and result != q.mark(f"{short:.{places}f}"):
                yield _judged(str(short), result)
    for span, result in q.ranges(read_number(rounded).rounding, bare=True):
        low = Decimal(str(max(span.low, -LARGEST))).quantize(GRID, ROUND_CEILING)
        high = Decimal(str(min(span.high, LARGEST))).quantize(GRID, ROUND_FLOOR)
        if span == ANY:
            yield _judged("*", result)
        elif low <= high:
            answer = _judged(f"{(low + high) / 2:f}", result)
            SubElement(answer, "tolerance").text = f"{(high - low) / 2:f}"
            yield answer


def _paths(q: DrawRoc) -> Iterator[Element]:
    """Moodle compares letter by letter, so the right path is listed in each usual spelling."""
    right = [gap.join(q.answer) for gap in ("", " ", ",", ", ", "-")]
    paths = map("".join, product("UR", repeat=len(q.answer)))
    wrong = [path for path in paths if q.mark(path).mistake]
    return (_judged(path, q.mark(path)) for path in [*right, *wrong, "*"])


def _judged(text: str, result: Result) -> Element:
    """A right answer needs no feedback of its own: the solution follows it."""
    answer = _answer(text, result.state == RIGHT)
    if result.state != RIGHT:
        # A mistake goes without its picture: after 50 pictures, Moodle pauses a teacher's uploads.
        words = [block for block in result.blocks if not isinstance(block, Image)]
        answer.append(_rich_text("feedback", html([result.mistake, *words])))
    return answer


def _answer(text: str, right: bool) -> Element:
    answer = Element("answer", fraction="100" if right else "0")
    SubElement(answer, "text").text = text
    return answer


def _rich_text(tag: str, markup: str) -> Element:
    """Moodle drops a picture that is written into its address, so each is attached as a file."""
    element = Element(tag, format="html")

    def attach(picture: re.Match[str]) -> str:
        name = f"{len(element)}.svg"
        SubElement(element, "file", name=name, path="/", encoding="base64").text = picture[1]
        return f'class="img-fluid" src="@@PLUGINFILE@@/{name}"'

    SubElement(element, "text").text = PICTURE.sub(attach, markup)
    return element
