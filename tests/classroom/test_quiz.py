"""The Moodle file, marked by Moodle's rules and held against the judge."""

import base64
import os
import re
import subprocess
import sys
from functools import cache
from html import unescape
from itertools import product
from xml.etree import ElementTree

import pytest

from metricslab.display.feedback import Image, html
from metricslab.exercises.draws import variants
from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.steps import DrawRoc
from metricslab.language import speaking
from metricslab.questions import EXERCISES, LESSONS, exercise
from metricslab.tools import cli
from metricslab.tools.classroom import quiz

UNTRUE = {
    "en": "(?i)exact fraction|or a fraction|add the %|press |slider|try another",
    "zh": "精确的分数|或分数|加上 ?%|加上百分号|点击|滑块|换一[题组]",
}


@cache
def bank(language):
    """With fewer variants, for speed."""
    with speaking(language):
        return quiz.question_bank(2)


@cache
def pairs(kind):
    """Each question of this kind, as ours and as Moodle's."""
    found = []
    for element in bank("en")[0].iterfind("question[name]"):
        name, n = element.findtext("name/text").split()
        if isinstance(exercise(name), kind):
            found.append((variants(exercise(name), 2)[int(n) - 1], element))
    assert found
    return found


def words(markup):
    return unescape(re.sub("<[^>]+>", "", markup))


def fits(answer, typed, kind):
    """As in Moodle's qtype_numerical_answer, which widens a tolerance, and qtype_shortanswer."""
    text = answer.findtext("text")
    if text == "*" or kind == "shortanswer":
        return text in ("*", typed.upper())
    centre, tolerance = float(text), float(answer.findtext("tolerance", "0"))
    tolerance += 1e-14 * max(tolerance, abs(centre), 1e-14)
    return centre - tolerance <= float(typed) <= centre + tolerance


def in_moodle(element, typed):
    answer = next(a for a in element.iterfind("answer") if fits(a, typed, element.get("type")))
    return answer.get("fraction") == "100", words(answer.findtext("feedback/text", ""))


def by_us(question, typed):
    result = question.mark(typed)
    right = result.state == "right"
    return right, "" if right else words(html([result.mistake, *result.blocks]))


def test_numbers_get_the_judges_mark_and_feedback():
    for question, element in pairs(Compute):
        places = 0 if question.is_count else question.places or 3
        steps = [-10, -9, -2, -1, 0, 0.9, 1, 2, 9, 10]
        for value, step in product([question.answer, *question.mistakes.values(), 1, 75], steps):
            typed = f"{value + step / 10**places:.{places + (step % 1 > 0)}f}"
            # Moodle cannot see a last 0, so either spelling may give the verdict.
            spellings = [typed, *(f"{float(typed):.{digits}f}" for digits in range(2, places))]
            verdicts = [by_us(question, s) for s in spellings if float(s) == float(typed)]
            assert in_moodle(element, typed) in verdicts, (question.name, typed)
            assert in_moodle(element, typed)[0] or not verdicts[0][0]


def test_two_decimals_keep_their_mark_and_their_named_mistake():
    for question, element in pairs(Compute):
        for typed in (f"{n / 100:.2f}" for n in range(101)):
            result = question.mark(typed)
            if result.state == "right" or result.mistake:
                assert in_moodle(element, typed) == by_us(question, typed), (question.name, typed)


def test_known_answers():
    named = {element.findtext("name/text"): element for element in bank("en")[0]}
    auc, slip = named["auc-by-hand 1"], named["f1-slip 1"]  # 19/24, and 10/13 to four places
    assert auc.findtext("answer/text") == "0.792"
    assert [t for t in ("0.78", "0.79", "0.7917", "0.795", "0.8") if in_moodle(auc, t)[0]] == [
        "0.79",
        "0.7917",
    ]
    assert "tie as a loss" in in_moodle(auc, "0.75")[1]
    assert slip.findtext("answer/text") == "0.7692"
    assert [t for t in ("0.77", "0.769", "0.7692") if in_moodle(slip, t)[0]] == ["0.7692"]


def test_a_choice_has_one_right_option_and_every_reason():
    for question, element in pairs(Choose):
        marks = {words(a.findtext("text")): a.get("fraction") for a in element.iterfind("answer")}
        assert marks == {
            words(html([option])): "100" if letter == question.answer else "0"
            for letter, option in question.choices.items()
        }
        solution = element.findtext("generalfeedback/text")
        assert all(html([reason]) in solution for reason in question.options.values())
        assert words(element.findtext("incorrectfeedback/text")) == question.reread


def test_a_path_gets_the_judges_mark_and_feedback():
    for question, element in pairs(DrawRoc):
        paths = map("".join, product("UR", repeat=6))
        for typed in [*paths, "UR" * 6, question.answer.lower(), " ".join(question.answer)]:
            assert in_moodle(element, typed) == by_us(question, typed)


def test_a_question_keeps_its_tables_pictures_hint_and_working():
    for question, element in pairs((Compute, Choose, DrawRoc)):
        asked = element.findtext("questiontext/text")
        assert html([question.text, question.table]) in asked
        assert ("<img" in asked) == any(isinstance(block, Image) for block in question.asked())
        assert element.findtext("hint/text") == html([question.tip]) != ""
        assert html([question.working]) in element.findtext("generalfeedback/text")


def test_each_picture_is_attached():
    pictures = 0
    for part in bank("en")[0].iterfind(".//*[text]"):
        files = {f"@@PLUGINFILE@@/{file.get('name')}": file.text for file in part.iterfind("file")}
        assert re.findall('src="(.*?)"', part.findtext("text")) == list(files)
        for content in files.values():
            assert ElementTree.fromstring(base64.b64decode(content)).tag.endswith("svg")
            pictures += 1
    assert pictures


@pytest.mark.parametrize("language", UNTRUE)
def test_the_wording_is_true_in_moodle(language):
    for text in bank(language)[0].iter("text"):
        assert not re.search(UNTRUE[language], words(text.text)), text.text


def test_both_languages_have_the_same_marks_and_their_own_categories():
    def marks(language):
        typed = bank(language)[0].iterfind("question[@type='numerical']/answer")
        return [(a.findtext("text"), a.findtext("tolerance"), a.get("fraction")) for a in typed]

    assert marks("en") == marks("zh")
    paths = [text.text for code in UNTRUE for text in bank(code)[0].iterfind("*/category/text")]
    assert len(set(paths)) == len(paths)
    for text in bank("zh")[0].iterfind("*/questiontext/text"):
        assert re.search("[一-鿿]", text.text)


def test_the_command_files_each_exercise_or_says_that_it_is_left_out(tmp_path):
    out = tmp_path / "quiz.xml"
    command = [sys.executable, "-m", "metricslab", "quiz", "--out", out, "--lang", "zh"]
    narrow_pipe = os.environ | {"PYTHONIOENCODING": "ascii"}
    printed = subprocess.check_output(command, env=narrow_pipe, encoding="utf-8")
    assert "--variants 10" in printed
    filed = {}
    for element in ElementTree.parse(out).getroot():
        if element.get("type") == "category":
            category = filed[element.findtext("category/text")] = []
        else:
            category.append(element)
    with speaking("zh"):
        place = f"{LESSONS['precision'].heading}/{exercise('precision-by-hand').title}"
    assert out.read_bytes().count(b"<file ") < 50  # Moodle's DRAFT_AREA_BUCKET_CAPACITY
    assert len(filed[f"$course$/top/metricslab (zh)/{place}"]) == 20
    for category in filed.values():
        shown = {
            (q.findtext("questiontext/text"), q.findtext("questiontext/file")) for q in category
        }
        assert len(shown) == len(category)
    names = [category[0].findtext("name/text").split()[0] for category in filed.values()]
    left_out = re.findall(r"(?:：|, )([a-z][\w-]+)", printed)
    assert sorted(names + left_out) == sorted(EXERCISES)
    assert {"first-try", "f1-function", "recall-threshold"} < set(left_out)


def test_ten_variants_fit_phps_usual_upload_limit(tmp_path, capsys):
    out = tmp_path / "quiz.xml"
    cli.main(["quiz", "--out", str(out), "--lang", "zh", "--variants", "10"])
    assert out.stat().st_size < 2_000_000 and "--variants" not in capsys.readouterr().out
    assert b"precision-by-hand 10<" in out.read_bytes()


def test_a_file_is_replaced_only_when_asked(tmp_path, monkeypatch):
    built = bank("en")
    monkeypatch.setattr(quiz, "question_bank", lambda most: built)
    out = tmp_path / "quiz.xml"
    out.write_text("mine")
    with pytest.raises(SystemExit, match="--overwrite"):
        cli.main(["quiz", "--out", str(out)])
    assert out.read_text() == "mine"
    with pytest.raises(SystemExit, match=r"with \.xml"):
        cli.main(["quiz", "--out", str(tmp_path / "grades.csv"), "--overwrite"])
    cli.main(["quiz", "--out", str(out), "--overwrite"])
    assert ElementTree.parse(out).getroot().tag == "quiz"
