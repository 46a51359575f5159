"""A translation says what the English says now: the same numbers, formulas and code."""

import ast
import gettext
import re
from pathlib import Path
from string import Formatter

import pytest

import metricslab as ml
from metricslab.language import LOCALE, languages
from scripts.update_translations import english, fingerprint, read
from tests import notebooks

OTHERS = languages()[1:]
FENCED = re.compile(r"```python\n(.*?)```", re.DOTALL)
FORMULA = re.compile(r"\$\$.*?\$\$", re.DOTALL)


def numbers(text):
    return sorted(re.findall(r"(?<![A-Za-z\d])\d+(?:[.,]\d+)*%?", re.sub(r"\{\w.*?\}", "", text)))


def fields(message):
    return {field[1:] for field in Formatter().parse(message) if field[1] is not None}


def formulas(text):
    return [re.sub(r"\\text\{.*?\}", "", formula) for formula in FORMULA.findall(text)]


def same_code(ours, theirs):
    """Equal as syntax trees, but for strings that have been translated."""
    if isinstance(ours, ast.JoinedStr) and isinstance(theirs, ast.JoinedStr):
        one, other = (
            sorted(ast.dump(part) for part in string.values if isinstance(part, ast.FormattedValue))
            for string in (ours, theirs)
        )
        return one == other
    if type(ours) is not type(theirs):
        return False
    if isinstance(ours, ast.Constant) and isinstance(theirs.value, str):
        return isinstance(ours.value, str) and (
            ours.value == theirs.value or not theirs.value.isascii()
        )
    if isinstance(ours, ast.AST):
        return all(same_code(value, getattr(theirs, name)) for name, value in ast.iter_fields(ours))
    if isinstance(ours, list):
        return len(ours) == len(theirs) and all(map(same_code, ours, theirs))
    return ours == theirs


def test_the_comparison_of_code_can_fail():
    ours = ast.parse('f("id", 0.5, f"at {x:.1f}", "spam")')
    assert same_code(ours, ast.parse('f("id", 0.5, f"{x:.1f} 处", "垃圾邮件")  # 注释'))
    for old, new in [("'id'", "'ID'"), ("0.5", "0.6"), (".1f", ".2f"), ("f(", "g(")]:
        assert not same_code(ours, ast.parse(ast.unparse(ours).replace(old, new)))


def test_there_is_chinese_and_an_unknown_language_is_refused():
    assert "zh" in OTHERS
    with pytest.raises(ValueError, match="'en', 'zh'"):
        ml.set_language("klingon")


def test_no_message_hides_from_babel_inside_an_f_string():
    trees = (ast.parse(path.read_text("utf-8")) for path in LOCALE.parent.rglob("*.py"))
    strings = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)]
    assert [s for s in map(ast.unparse, strings) if re.search(r"""\b_\(['"]""", s)] == []


@pytest.mark.parametrize("language", OTHERS)
def test_every_message_is_translated_and_compiled(language):
    catalogue = read(LOCALE / language / "LC_MESSAGES/metricslab.po")
    compiled = gettext.translation("metricslab", LOCALE, [language])
    advice = "run scripts/update_translations.py, and translate what is empty or fuzzy"
    assert {m.id for m in catalogue if m.id} == {m.id for m in english() if m.id}, advice
    for message in (m for m in catalogue if m.id):
        source, translated, used = message.id, message.string, compiled.gettext(message.id)
        assert translated and translated == used and not message.fuzzy, f"{source}: {advice}"
        assert fields(translated) == fields(source), source
        assert numbers(translated) == numbers(source), source


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("name", notebooks.ENGLISH)
def test_a_notebook_follows_the_english_cell_by_cell(name, language):
    switch = f'ml.set_language("{language}")'
    pairs = list(zip(notebooks.cells(name), notebooks.cells(f"{language}/{name}"), strict=True))
    assert switch in next((cell.source for _, cell in pairs if cell.cell_type == "code"), switch)
    for original, cell in pairs:
        assert cell.metadata.get("translates") == fingerprint(original.source), (
            f"The English now reads:\n\n{original.source}\n\nUpdate its translation, then run "
            f"python scripts/update_translations.py notebooks/{language}/{name}"
        )
        assert cell.cell_type == original.cell_type
        assert cell.metadata.get("tags") == original.metadata.get("tags")
        if cell.cell_type == "code":
            code = [(original.source, cell.source.replace(switch, ""))]
        else:
            code = zip(FENCED.findall(original.source), FENCED.findall(cell.source), strict=True)
            assert formulas(cell.source) == formulas(original.source)
            ours, theirs = (re.sub(r"\]\(.*?\)", "", c.source) for c in (original, cell))
            assert numbers(theirs) == numbers(ours), cell.source
            for link in re.findall(r"\]\((?!http)(.+?)\)", cell.source):
                assert Path(notebooks.FOLDER, language, link).is_file()
        for ours, theirs in code:
            assert same_code(ast.parse(ours), ast.parse(theirs)), theirs
