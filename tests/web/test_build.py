import pytest
from bs4 import BeautifulSoup

from metricslab.tools.cli import main
from tests.web.conftest import code, text, write_notebook


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def texts(page, selector):
    return [tag.text for tag in page.select(selector)]


def test_only_what_a_first_page_links_to_is_published(site):
    english = {"index.html", "02_precision.html", "03 smoke.html"}
    assert set(files(site)) == english | {"zh/index.html", "zh/02_precision.html"}
    assert not [name for name, page in files(site).items() if b"Ana got" in page]
    assert texts(read(site / "index.html"), "main > :not(nav) a[href]") == [
        "Smoke",
        "Precision",
        "Again",
    ]


def test_pages_lead_to_their_neighbours_in_the_first_pages_order_and_to_the_other_language(site):
    def links(name):
        return [link["href"] for link in read(site / name).select("nav a:not([href$=contents])")]

    home = "index.html"
    assert links("03 smoke.html") == [home, "zh/index.html", home, "02_precision.html"]
    assert links("02_precision.html") == [home, "zh/02_precision.html", "03%20smoke.html"]
    assert links("zh/02_precision.html") == [home, "../02_precision.html", home]
    chinese = read(site / "zh/02_precision.html")
    assert (chinese.html["lang"], chinese.select_one(".buttons button").text) == ("zh", "检查")


def test_tags_say_what_is_shown(site):
    page = read(site / "03 smoke.html")
    assert texts(page, "main > .code") == [
        "1 + 1  # many worksheet(s)",
        "1 / 0",
        "import matplotlib.pyplot as plt\nlab.plot.roc(inbox, ax=plt.gca())\nplt.show()",
        "import ipywidgets; ipywidgets.interact(lambda x: x, x=3);",
    ]
    alone, with_text, _explorer = page.select(".python")
    assert alone.text == "In Pythonprint(len(inbox), '<emails>')"
    assert "A table, in pandas." in with_text.text and with_text.select(".code, .dataframe")[1:]
    printed = ["set up", "2", "ZeroDivisionError: division by zero", "20 <emails>"]
    assert texts(page, "main > .output .printed") == printed
    assert page.select(".output img[src^='data:image/png']")
    assert len(page.select("main > .slider")) == 2
    assert "works only in the notebook" in page.text and "Use the menu" not in page.text


def test_her_exercises_are_told_apart(site):
    page = read(site / "03 smoke.html")
    assert texts(page, ".tally a") == ["Exercise 1", "Exercise 2", "Exercise 3", "Rings"]
    assert len({form["id"] for form in page.select(".exercise")}) == 6
    assert "<b>20</b> times. </script>" in page.select_one(".asked").text
    assert texts(page.select(".exercise")[-1], "td") == ["1355", "10330"]


def test_no_saved_answer_gets_in_and_her_folder_is_untouched(site, teachers):
    page = read(site / "03 smoke.html")
    for secret in ["0.123456", "0.654321", "saved long ago", "4 * 1234", "3 * 3"]:
        assert secret not in str(page) + page.text
    assert texts(page, ".exercise .code") == ["def precision(tp, fp, fn, tn):\n    ..."]
    assert (teachers / "ours.txt").read_text() == "hers"
    assert not list(teachers.glob("*progress*"))


def test_prose_is_fitted_to_the_web(site):
    page = read(site / "03 smoke.html")
    assert page.select_one("main > p").text == "It rings.\nTap it."
    assert [i["src"][:15] for i in page.select("main > p img")] == ["data:image/png;"] * 2
    links = {link.text: link["href"] for link in page.select("main > p a")}
    assert links == {
        "far away": "https://example.org/far.png",
        "Precision": "02_precision.html#Summary",
    }
    assert read(site / "02_precision.html").find(id="Summary")
    assert "ask your teacher for 03 smoke.ipynb" in page.find(id="notebook").text


def test_with_a_repository_pages_lead_to_their_notebooks_and_files(tmp_path, capsys):
    lessons, out = tmp_path / "week 1", tmp_path / "out"
    for folder in (lessons / "zh", tmp_path / ".git"):
        folder.mkdir(parents=True)
    headings = '\n\n<h2 id="own">Mine</h2>\n\n##### Very small'
    write_notebook(lessons / "index.ipynb", text("[data](a.csv) [gone](b.ipynb)" + headings))
    for name in ["a.csv", "Untitled.ipynb", "zh/01.ipynb"]:
        (lessons / name).touch()
    main(["site", str(lessons), "--out", str(out), "--repo", "our/course"])
    page = read(out / "index.html")
    assert [link["href"] for link in page.select("p a")[1:]] == [
        "https://github.com/our/course/blob/HEAD/week%201/a.csv",
        "https://mybinder.org/v2/gh/our/course/HEAD?urlpath=lab/tree/week%25201/index.ipynb",
        "https://github.com/our/course/blob/HEAD/week%201/index.ipynb",
    ]
    assert all(page.find(id=name) for name in ["own", "Mine", "Very-small"])
    printed = capsys.readouterr().out
    assert "Left out Untitled.ipynb" in printed and "01.ipynb" in printed
    assert "index.ipynb links to b.ipynb, but there is no" in printed and "a.csv" not in printed
    with pytest.raises(SystemExit, match="OWNER/REPO"):
        main(["site", str(lessons), "--out", str(out), "--repo", "https://github.com/our/course"])


def test_only_its_own_output_is_replaced_and_then_whole(tmp_path):
    lessons, out = tmp_path / "lessons", tmp_path / "out"
    lessons.mkdir()

    def build():
        main(["site", str(lessons), "--out", str(out)])

    def refused(why, *cells):
        if cells:
            write_notebook(lessons / "b.ipynb", *cells)
        before = files(out)
        with pytest.raises(SystemExit, match=why):
            build()
        assert files(out) == before

    for name in "ab":
        write_notebook(lessons / f"{name}.ipynb", text("# First"))
    refused("There is no first page in .* index.ipynb")
    write_notebook(lessons / "index.ipynb", text("[a](a.ipynb) [b](b.ipynb)"))
    build()
    (out / "copy.html").write_bytes((out / "b.html").read_bytes())
    (lessons / "b.ipynb").unlink()
    by_hand = text("# Hidden")
    by_hand.metadata.tags = "remove-cell"
    write_notebook(lessons / "a.ipynb", by_hand, text("# Second"))
    build()
    assert set(files(out)) == {"index.html", "a.html", "copy.html"}
    assert read(out / "a.html").h1.text == "Second"

    write_notebook(lessons / "a.ipynb", text("# Third"))
    refused(r"(?s)b.ipynb does not run.*print\(nothing\).*NameError", "print(nothing)")
    refused("b.ipynb, cell 1 .* shows gone.png, which is missing", text("![](gone.png)"))
    refused(r"b.ipynb, cell 2 .* The formula \$x\^\$ cannot be read", "", text("$x^$"))
    for tag in ["remove-output", "Remove-Cell", " notebook-only"]:
        refused(f"b.ipynb, cell 1 .* tag '{tag}' is not one of", code("1", tag))
    same_name = "[display(ml.exercises.Compute(text='?', answer=n, name='q')) for n in (1, 2)]"
    refused("Two exercises have the name q", "import metricslab.exercises", same_name)
    (lessons / "b.ipynb").write_text('{"cells": [')
    refused("b.ipynb is damaged")
    (lessons / "b.ipynb").unlink()
    (out / "a.html").write_bytes((out / "a.html").read_bytes().replace(b"Second", b"Edited"))
    refused("a.html is in the way")
