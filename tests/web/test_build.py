import pytest
from bs4 import BeautifulSoup
from nbformat import v4

from metricslab.tools.cli import main


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_each_lesson_gets_a_page_but_no_worksheet_does(site):
    english = {"index.html", "02_precision.html", "03 smoke.html"}
    assert set(files(site)) == english | {"zh/index.html", "zh/02_precision.html"}


def test_pages_lead_to_their_neighbours_and_their_other_language(site):
    def links(name):
        return [link["href"] for link in read(site / name).select("nav a:not([href$=contents])")]

    home = "index.html"
    assert links("02_precision.html") == [home, "zh/02_precision.html", home, "03%20smoke.html"]
    assert links("03 smoke.html") == [home, "zh/index.html", "02_precision.html"]
    assert links("zh/02_precision.html") == [home, "../02_precision.html", home]
    chinese = read(site / "zh/02_precision.html")
    assert (chinese.html["lang"], chinese.select_one(".buttons button").text) == ("zh", "检查")
    assert read(site / home).select("#contents a")[-1].text == "Smoke alarms"


def test_teaching_code_is_shown_and_summons_are_not(site):
    page = read(site / "03 smoke.html")
    assert [code.text for code in page.select(".code")] == [
        "1 + 1",
        "1 / 0",
        "import matplotlib.pyplot as plt\nimport pandas as pd\nimport metricslab as lab",
        "inbox = lab.datasets.inbox()\nprint(len(inbox), '<emails>')",
        "figure, ax = plt.subplots()\nlab.plot.roc(inbox, ax=ax)\nplt.show()",
        "pd.DataFrame({'rings': [20]})",
        "import ipywidgets; ipywidgets.interact(lambda x: x, x=3);",
        "def precision(tp, fp, fn, tn):\n    ...",
        "open('ours.txt', 'w').write('overwritten');",
        "lab.report(inbox)",
    ]
    printed = ["2", "ZeroDivisionError: division by zero", "20 <emails>"]
    assert [output.text for output in page.select(".printed")] == printed
    assert page.select(".output img[src^='data:image/png']") and page.select(".scroll .dataframe")
    assert (len(page.select(".exercise")), len(page.select(".slider"))) == (3, 2)
    assert "works only in the notebook" in page.text
    assert "<b>20</b> times. </script>" in page.select_one(".asked").text


def test_no_saved_answer_gets_in_and_her_folder_is_untouched(site, teachers):
    page = (site / "03 smoke.html").read_text(encoding="utf-8")
    for secret in ["0.123456", "0.654321", "saved long ago", "4 * 1234"]:
        assert secret not in page
    assert (teachers / "ours.txt").read_text() == "hers"
    assert not list(teachers.glob("*progress*"))


def test_prose_is_fitted_to_the_web(site):
    page = read(site / "03 smoke.html")
    assert page.select_one("main > p").text == "It costs $5 or $6, and F1 is\nhigh. Tap it."
    assert "Use the menu" not in page.text
    assert len(page.select("mtable mtr")) == 2
    assert page.select("p math msub") and page.select("math[display=block] mfrac")
    assert [i["src"][:15] for i in page.select("main > p img")] == ["data:image/png;"] * 2
    links = {link.text: link["href"] for link in page.select("main > p a")}
    assert links == {
        "far away": "https://example.org/far.png",
        "Precision": "02_precision.html#Summary",
    }
    assert read(site / "02_precision.html").find(id="Summary")


def test_only_its_own_output_is_replaced_and_then_whole(tmp_path, notebook):
    lessons, out = tmp_path / "lessons", tmp_path / "out"
    lessons.mkdir()

    def build():
        main(["site", str(lessons), "--out", str(out)])

    def refused(why):
        before = files(out)
        with pytest.raises(SystemExit, match=why):
            build()
        assert files(out) == before

    refused("There is no lesson in")
    for name in "ab":
        notebook(lessons / f"{name}.ipynb", v4.new_markdown_cell("# First"))
    build()
    (out / "copy.html").write_bytes((out / "b.html").read_bytes())
    (lessons / "b.ipynb").unlink()
    notebook(lessons / "a.ipynb", v4.new_markdown_cell("# Second"))
    build()
    assert set(files(out)) == {"index.html", "a.html", "copy.html"}
    assert read(out / "a.html").h1.text == "Second"

    notebook(lessons / "a.ipynb", v4.new_markdown_cell("# Third"))
    notebook(lessons / "b.ipynb", "print(nothing)")
    refused(r"(?s)b.ipynb does not run.*print\(nothing\).*NameError")
    notebook(lessons / "b.ipynb", v4.new_markdown_cell("![](gone.png)"))
    refused("b.ipynb shows gone.png, which is missing")
    notebook(lessons / "b.ipynb", v4.new_markdown_cell("$x^$"))
    refused(r"The formula \$x\^\$ cannot be read")
    (lessons / "b.ipynb").write_text('{"cells": [')
    refused("b.ipynb is damaged")
    (lessons / "b.ipynb").unlink()
    (out / "a.html").write_bytes((out / "a.html").read_bytes().replace(b"Second", b"Edited"))
    refused("a.html is in the way")
