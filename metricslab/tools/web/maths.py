"""LaTeX as MathML, which needs no script and no font."""

import re
from html import unescape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

# The converter knows these only by other names. MathJax numbers no equation unless it has a \tag.
REWRITES = {
    r"\\label\{.*?\}|\\nonumber|\\notag|\\(begin|end)\{equation\*?\}": "",
    r"(?<=\\\\)\[-?[\d.]+[a-z]{2}\]": "",  # more room after a row
    r"\\tag\b": r"\\qquad\\tag",
    r"\{align(ed)?\}": "{align*}",
    r"\\begin\{eqnarray\*?\}": r"\\begin{array}{rcl}",
    r"\\begin\{(gather|multline)(ed|\*)?\}": r"\\begin{array}{c}",
    r"\\end\{(eqnarray|gather|multline)(ed|\*)?\}": r"\\end{array}",
}
# It raises nothing for a command that it does not know or a stray & or }, but leaves them as text.
UNREAD = re.compile(r"\\[a-zA-Z]|^[&}]$|\$.*(?<!\\)\$")


def mathml(latex: str, display: str, definitions: list[str]) -> str:
    """A formula that only defines commands joins `definitions`, which hold for later formulas."""
    advice = r"Check its LaTeX, or write it more simply. For a dollar sign, write \\$."
    refusal = ValueError(f"The formula ${latex}$ cannot be read. {advice}")
    for pattern, replacement in REWRITES.items():
        latex = re.sub(pattern, replacement, latex)
    try:
        math = convert_to_element("".join(definitions) + latex, display=display)
    except Exception:  # the converter's errors share no class
        raise refusal from None
    for part in math.iter():
        if UNREAD.search(part.text or "") or (part.tag == "mfrac" and len(part) != 2):
            raise refusal
        part.text = re.sub(r"\\([$%&#_])", r"\1", unescape(part.text or ""))
    if not "".join(math.itertext()):
        definitions.append(latex)
    html = tostring(math, encoding="unicode")
    return html if display == "inline" else f'<span class="scroll" tabindex="0">{html}</span>'
