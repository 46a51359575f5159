"""A lesson's Markdown, and the HTML that its cells put out, made fit for a page of their own."""

import base64
import mimetypes
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import mistune
from bs4 import BeautifulSoup
from latex2mathml.converter import convert

from metricslab.tools.web.code import highlighted

NOTEBOOK_ONLY = "notebook-only"  # as a cell's tag, or as an HTML class
ENVIRONMENT = re.compile(r"(?:\A|(?<=\n\n))\\begin\{(\w+\*?)\}.*?\\end\{\1\}", re.DOTALL)
WEB_ONLY = re.compile(r"<!--\s*web:\s*(.*?)\s*-->", re.DOTALL)


class _Renderer(mistune.HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        return highlighted(code) if info == "python" else super().block_code(code)

    def block_math(self, latex: str) -> str:
        return f'<div class="scroll" tabindex="0">{_mathml(latex, "block")}</div>'

    def inline_math(self, latex: str) -> str:
        return _mathml(latex, "inline")


def _mathml(latex: str, display: str) -> str:
    try:
        return convert(latex.replace("{aligned}", "{align*}"), display=display)
    except Exception:  # its errors share no class
        raise ValueError(f"The formula ${latex}$ cannot be read. Check its LaTeX.") from None


_markdown = mistune.create_markdown(
    renderer=_Renderer(escape=False, allow_harmful_protocols=["attachment:", "data:image/"]),
    plugins=["math", "table", "strikethrough", "url"],
)


def from_markdown(source: str) -> str:
    """HTML, with formulas as MathML, which needs no script and no font."""
    source = ENVIRONMENT.sub(r"$$\n\g<0>\n$$", source)  # Jupyter needs no $$ round these
    return str(_markdown(WEB_ONLY.sub(r"\1", source)))


def fitted(html: str, notebook: Path, pages: Mapping[Path, str], attachments: Any = None) -> str:
    """Embed the pictures, and lead each link to its page. `pages` gives each notebook's address."""
    soup = BeautifulSoup(html, "html.parser")
    for tag in soup.select(f"script, link, .{NOTEBOOK_ONLY}"):
        tag.extract()
    for paragraph in soup.select("p:empty"):
        paragraph.extract()
    for tag in soup.select("img[src], iframe[src], video[src], audio[src]"):
        source = str(tag["src"])
        if urlsplit(source).netloc:
            label = str(tag.get("alt") or source)
            tag.replace_with(soup.new_tag("a", href=source, string=label))
        elif not source.startswith("data:"):
            tag["src"] = _embedded(unquote(source), notebook, attachments or {})
    for link in soup.select("a[href]"):
        address = urlsplit(str(link["href"]))
        if address.scheme or address.netloc or not address.path:
            continue
        if page := pages.get((notebook.parent / unquote(address.path)).resolve()):
            link["href"] = address._replace(path=page).geturl()
        else:
            link.unwrap()
    for heading in soup.select("h1, h2, h3, h4"):
        heading["id"] = heading.get_text().replace(" ", "-")  # as in Jupyter, so that links hold
    for table in soup.select(":not(.scroll) > table") + soup.find_all("table", recursive=False):
        table.wrap(soup.new_tag("div", attrs={"class": "scroll", "tabindex": "0"}))
    return str(soup)


def _embedded(name: str, notebook: Path, attachments: Any) -> str:
    if attached := attachments.get(name.removeprefix("attachment:")):
        kind, data = next(iter(attached.items()))
    elif (path := notebook.parent / name).is_file():
        kind, data = mimetypes.guess_type(name)[0], base64.b64encode(path.read_bytes()).decode()
    else:
        raise ValueError(f"{notebook} shows {name}, which is missing. Add it, or take it out.")
    return f"data:{kind};base64,{data}"


def from_output(output: Any, alt: str) -> str:
    """Whatever else a cell may show, in the richest form that a page can hold."""
    data = output.get("data", {})
    if "text/html" in data:
        return str(data["text/html"])
    if latex_or_markdown := data.get("text/markdown") or data.get("text/latex"):
        return from_markdown(latex_or_markdown)
    for kind in ("image/svg+xml", "image/png", "image/jpeg", "image/gif"):
        if picture := data.get(kind):
            picture = base64.b64encode(picture.encode()).decode() if "svg" in kind else picture
            about = output.metadata.get(kind, {})
            width = f' width="{escape(str(about["width"]))}"' if "width" in about else ""
            alt = escape(about.get("alt", alt))
            return f'<img alt="{alt}"{width} src="data:{kind};base64,{picture.strip()}">'
    error = f"{output.ename}: {output.evalue}" if output.output_type == "error" else ""
    printed = output.text if output.get("name") == "stdout" else data.get("text/plain", error)
    plain = escape(re.sub(r"\x1b\[[\d;]*m", "", printed).rstrip())
    kind = "printed aligned" if "   " in plain else "printed"  # columns must not wrap
    return plain and f'<pre class="{kind}" tabindex="0">{plain}</pre>'
