"""The English lessons' prose agrees with the code. claims.py works out the numbers."""

import re
from types import SimpleNamespace

import pytest
import sklearn.metrics

from metricslab.questions import LESSONS
from tests import claims, notebooks
from tests.claims import EXAMPLE

FILES = {name: lesson.notebook for name, lesson in LESSONS.items()}
CORE = [name for name in FILES.values() if name < "07"]
FENCED = re.compile(r"```python\n(.*?)```", re.DOTALL)
LINK = re.compile(r"\]\(([^)]+)\)")
EXERCISE = re.compile(r'ml\.exercise\("(.+?)"\)')
NUMBER = re.compile(r"(?<![\w.])−?\d+(?:[.,]\d+)*%?")
GUESS = re.compile(r'<div class="predict">\n\n(.+)\n\n((?:- .+\n)+)\n</div>\Z')
BOLD = re.compile(r"\*\*(.+?)\*\*")
NOT_CLAIMS = [
    r"(?:^- .+\n)+\n</div>",  # a guess's options: its Explain quotes the right one
    r"```[\s\S]*?```|`.*?`|\$\$.*?\$\$",  # snippets and formulas have tests of their own
    r"<small>.*?</small>|<[^>]*>|" + LINK.pattern,
    r"(?:^# |\[)\d\. |\b[Ll]esson \d\b",
    r"\d+ minutes\*|\? \| \d+ \|$",  # held equal by the test of the minutes
    r"\b0/0\b|\b\d+ times in 100",  # definitions
]

each_lesson = pytest.mark.parametrize("lesson", LESSONS)


def markdown(name):
    return "\n\n".join(c.source for c in notebooks.cells(name) if c.cell_type == "markdown")


def numbers(prose):
    return NUMBER.findall(re.sub("|".join(NOT_CLAIMS), "…", prose, flags=re.MULTILINE))


def says(written, value):
    """Whether the text is the value: exactly, or rounded to a percentage or two places or more."""
    digits = written.rstrip("%").replace(",", "").replace("−", "-")
    places, percent = len(digits.partition(".")[2]), written.endswith("%")
    room = 0.5 / 10**places if percent or places > 1 else 0
    return abs(float(digits) - value * (100 if percent else 1)) <= room + 1e-9


def disagreements(prose, claimed):
    written = numbers(prose)
    runs = [claim if isinstance(claim, tuple) else (claim,) for claim in claimed]
    found = [
        f"not claimed: {text}"
        for text in written
        if not any(says(text, value) for run in runs for value in run)
    ]
    for run in runs:
        rest = iter(written)
        if not all(any(says(text, value) for text in rest) for value in run):
            found.append(f"not in the prose, in this order: {run}")
    return found


def test_rewording_passes_and_a_wrong_number_fails():
    claimed = [0.7143, (22, 78)]
    assert not disagreements("Recall is 0.714, and alarms go from 22 to 78.", claimed)
    assert not disagreements("Its 22 alarms become 78 (yes, 78), for a recall of 71%.", claimed)
    for wrong in ["0.715 22 78", "0.7 22 78", "0.714 78 22", "0.714 22", "0.714 22 78 5"]:
        assert disagreements(wrong, claimed)


@each_lesson
def test_every_number_is_the_one_that_the_code_gives(lesson):
    name = FILES[lesson]
    explorers = list(notebooks.explorers(name).values())
    made = SimpleNamespace(**notebooks.variables(name), explorers=explorers)
    claimed = {cell: values for cell, *values in getattr(claims, lesson)(made)}
    prose = {c.id: c.source for c in notebooks.cells(name) if c.cell_type == "markdown"}
    found = {cell: disagreements(prose[cell], claimed.get(cell, [])) for cell in prose | claimed}
    assert {cell: faults for cell, faults in found.items() if faults} == {}


def worked_out(formula):
    """The value of a formula from the prose, for EXAMPLE and β = 3."""
    fraction, c = re.compile(r"\\frac\{([^{}]*)\}\{([^{}]*)\}"), EXAMPLE
    while fraction.search(formula):
        formula = fraction.sub(r"((\1) / (\2))", formula)
    formula = re.sub(r"\\times|\\,|(?<=2)(?=TP)", "*", formula).replace(r"\beta^2", "9")
    names = {name.upper(): count for name, count in vars(c).items()}
    return eval(formula, names | {"P": c.precision, "R": c.recall, "all": c.total})


def test_the_formulas_give_what_the_package_gives():
    prose = "\n".join(map(markdown, FILES.values()))
    formulas = re.findall(r"\$\$(?:\\text\{)?(\w.*?)\}? = (.*?)\$\$", prose)
    assert len(formulas) == prose.count("$$") / 2 - 1  # the cheapest threshold is in words
    named = {"F_1": EXAMPLE.f1, r"F_\beta": EXAMPLE.fbeta(3)}
    for name, sides in formulas:
        value = named.get(name) or getattr(EXAMPLE, name.lower())
        for side in (side for side in sides.split(" = ") if r"\text" not in side):
            assert worked_out(side) == pytest.approx(value), side


def test_the_summary_pairs_each_formula_with_its_call():
    page, c = markdown("summary.ipynb").replace("\N{NO-BREAK SPACE}", " "), EXAMPLE
    y_true = [1] * c.positives + [0] * c.negatives
    y_pred = [1] * c.tp + [0] * c.fn + [1] * c.fp + [0] * c.tn
    rows = re.findall(r"<br>(.*?) \| .*`(\w+)` \|", page)
    assert len(rows) == 6 and all(hasattr(sklearn.metrics, call) for _, call in rows)
    for formula, call in rows[:4]:
        assert worked_out(formula) == pytest.approx(getattr(sklearn.metrics, call)(y_true, y_pred))


@each_lesson
def test_the_snippets_run_and_give_the_value_in_their_comment(lesson):
    for snippet in FENCED.findall(markdown(FILES[lesson])):
        value = notebooks.run(snippet, notebooks.variables(FILES[lesson]))
        assert says(snippet.split("# ")[-1].strip(), value)


def test_the_list_of_lessons_and_the_teaching_guide_give_each_lessons_minutes():
    own = {name: re.search(r"(\d+) minutes\*", markdown(name))[1] for name in FILES.values()}
    rows = re.findall(r"^\| \[.*\((.+)\) \|.*\| (\d+) \|$", markdown(FILES["start"]), re.M)
    assert rows == list(own.items())[1:]
    assert sum(int(own[name]) for name in CORE) < 120
    guide = (notebooks.FOLDER.parent / "docs" / "teaching.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| (?:\d\d |Review)[^|]+\| (\d+) \|", guide, re.M) == list(own.values())


@each_lesson
def test_the_links_lead_to_files(lesson):
    links = [link for link in LINK.findall(markdown(FILES[lesson])) if "://" not in link]
    assert links and [link for link in links if not (notebooks.FOLDER / link).is_file()] == []


@each_lesson
def test_a_lesson_has_one_cell_for_each_of_its_exercises_and_ends_on_a_new_case(lesson):
    code = [cell for cell in notebooks.cells(FILES[lesson]) if cell.cell_type == "code"]
    tagged = [cell for cell in code if "exercise" in cell.metadata.get("tags", [])]
    assert tagged == [cell for cell in code if EXERCISE.search(cell.source)]
    assert [EXERCISE.findall(cell.source) for cell in tagged] == [
        [e.name] for e in LESSONS[lesson].exercises
    ]
    assert lesson in ("start", "review") or LESSONS[lesson].exercises[-1].name.endswith("-new-case")


@pytest.mark.parametrize("name", [name for name in FILES.values() if "02" < name < "10"])
def test_a_lesson_opens_with_a_question_on_an_earlier_one(name):
    assert EXERCISE.findall(notebooks.cells(name)[1].source) == [f"remember-{name[:2]}"]


@pytest.mark.parametrize("name", notebooks.LESSONS)
def test_a_guess_stands_above_its_slider_and_explain_quotes_the_right_option(name):
    cells, explorers = notebooks.cells(name), notebooks.explorers(name)
    asking = [i for i, cell in enumerate(cells) if "predict" in cell.source.partition("<div")[2]]
    assert len(asking) == sum("<details" in cell.source for cell in cells)
    for i in asking:
        question, listed = GUESS.search(cells[i].source).groups()
        options, explain = re.findall("- (.+)", listed), cells[i + 2].source
        assert len(re.findall("[?？]", question)) == 1 and 2 <= len(options) <= 4
        assert i + 1 in explorers and explain.startswith("<details")
        assert re.search("“(.+?)”", explain)[1] in options


def words(text):
    return re.findall(r"\S*\w\S*", re.sub(r"(?s)```.*?```|\$\$.*?\$\$|<[^>]*>", "", text))


def test_the_core_lessons_are_short():
    assert sum(len(words(markdown(name))) for name in CORE) < 6500


@each_lesson
def test_bold_is_for_a_few_new_ideas_that_the_glossary_also_has(lesson):
    terms = [term.lower() for term in BOLD.findall(markdown(FILES[lesson]))]
    ideas = {re.sub(r"(true|false) \w+s .*", "outcome", term) for term in terms}
    assert len(ideas) <= 12
    glossary = " ".join(BOLD.findall(markdown("summary.ipynb").partition("# Glossary")[2]))
    glossary += " ".join(re.findall(r"\(.*?\)", markdown("summary.ipynb")))  # the other names
    singular = [re.sub(r"s?( \(.*)?$", "", term) for term in terms]
    assert [term for term in singular if term not in glossary.lower()] == []


@pytest.mark.parametrize("name", CORE)
def test_a_core_lessons_page_shows_no_code_unless_it_is_unfolded(name):
    for cell in notebooks.cells(name):
        if cell.cell_type == "code" or FENCED.search(cell.source):
            assert {"remove-input", "hide-input", "exercise"} & set(cell.metadata.get("tags", []))
