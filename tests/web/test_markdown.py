"""Each case was compared with what JupyterLab 4.7 shows."""

import pytest
from bs4 import BeautifulSoup

from metricslab.tools.web.prose import from_markdown


def rendered(*cells):
    definitions = []
    return BeautifulSoup("".join(from_markdown(c, definitions) for c in cells), "html.parser")


@pytest.mark.parametrize(
    ("source", "selector", "texts"),
    [
        (r"It is $ \frac{a}{b} $ here.", "p > math mfrac", ["ab"]),
        ("So $r_a = b /\nc_a$ holds.", "p > math msub", ["ra", "ca"]),
        ("We have\n\\begin{align}\nP &= 1 \\\\\nR &< 2\n\\end{align}", "mtr", ["P=1", "R<2"]),
        (r"\begin{eqnarray} P &=& 1 \\ R &=& 2 \end{eqnarray}", "mtr", ["P=1", "R=2"]),
        (r"\begin{gather*} a \\ b \end{gather*}", "mtr", ["a", "b"]),
        (r"\begin{multline} a \\[2pt] b \end{multline}", "mtr", ["a", "b"]),
        (r"\begin{equation} R = 1 \tag{2}\label{eq:r} \end{equation}", "math", ["R=1(2)"]),
        ("It is $$m = 1\n- r$$", "math[display=block], li", ["m=1−r"]),
        ("$$r\n=\nx\n$$", "math[display=block], h1", ["r=x"]),
        (r"\\(a\\) and \\[b\\]", "math[display=inline], .scroll math", ["a", "b"]),
        ('<div class="alert">\n<b>Task</b>: $a*b*c$\n</div>', ".alert math", ["a*b*c"]),
        ("| a | b |\n|-|-|\n| $P(x | y)$ | 2 |", "td", ["P(x|y)", "2"]),
        ("| a | b |\n|-|-|\n| 1 |\n| 2 | 3 |", "td", ["1", "", "2", "3"]),
        ("1. Counts:\n\n   | a |\n   |-|\n   | 8 |", "li td", ["8"]),
        (r"$\text{s<cut\$}$ or $s<t$", "math", ["s<cut$", "s<t"]),
        (r"It costs \\$40 or \\$3.", "p", ["It costs $40 or $3."]),
        ("One $ sign.\n\nThen $x$.", "p", ["One $ sign.", "Then x."]),
        ("`$a` and `$b`\n\n    $c$\n\n~~~\n$d$\n~~~", "code", ["$a", "$b", "$c$\n", "$d$\n"]),
        ("![$a$](a.png)", "p:has(img[alt='$a$'])", [""]),
        ("- [x] done\n- [ ] not", "li:has([checked])", [" done"]),
        ("See https://example.org/a, or scores.py.", "a", ["https://example.org/a"]),
    ],
)
def test_markdown_comes_out_as_in_jupyterlab(source, selector, texts):
    assert [tag.text for tag in rendered(source).select(selector)] == texts


def test_a_command_holds_for_later_cells():
    page = rendered(r"$\newcommand{\tpr}{\mathrm{TPR}}$", r"Then $\tpr = 1$.")
    assert page.text.strip() == "Then TPR=1."


@pytest.mark.parametrize("latex", ["x^", r"\tpr", r"\frac{a}", "a & b", "a}", r"\eqref{r}"])
def test_a_formula_that_would_be_garbled_is_refused(latex):
    with pytest.raises(ValueError, match="cannot be read"):
        rendered(f"${latex}$")
