"""A lesson's Markdown, and the HTML that its cells put out, made fit for a page of their own."""

import base64
import mimetypes
import re
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt

from metricslab.language import _
from metricslab.tools.web.maths import mathml
from metricslab.tools.web.page import highlighted

WEB_ONLY = re.compile(r"<!--\s*web:\s*(.*?)\s*-->", re.DOTALL)
# As in JupyterLab, the maths is taken out first. It is never in code, and ends with its paragraph.
MATHS = re.compile(
    r"""(?P<fence>```+|~~~+).*?(?P=fence) | (?P<ticks>`+)[^\n]*?(?P=ticks)
    | (?P<comment><!--.*?-->) | (?P<dollar>\\\\?\$)
    | (?P<opening>(?P<dollars>\$\$?) | \\\\[(\[] | \\begin\{(?P<environment>[a-z]+\*?)\})
      (?P<latex>(?:\\.|(?!\n\s*\n)[^\\])+?)
      (?(dollars)(?P=dollars)|(?(environment)\\end\{(?P=environment)\}|\\\\[)\]]))""",
    re.DOTALL | re.VERBOSE,
)
SLOT = re.compile("\ufffc(\\d+)\ufffc")  # where a formula was
LITERAL = r"(?s:<code\b.*?</code>|<pre\b.*?</pre>|<[^>]*>)"  # where dollars stay as typed
BARE_ADDRESS = re.compile(rf"(?as)<a\b.*?</a>|{LITERAL}|(https?://[!-;=-~]*[\w/])")
COLOURS = re.compile(r"\x1b\[[\d;]*m")

_markdown = MarkdownIt("gfm-like2", {"alerts": False, "linkify": False, "highlight": highlighted})


def from_markdown(source: str, definitions: list[str]) -> str:
    """The HTML that JupyterLab would show, without the parts that are for the notebook only."""
    formulas: list[re.Match[str]] = []

    def take_out(found: re.Match[str]) -> str:
        if not found["latex"]:
            return "" if found["comment"] else "&#36;" if found["dollar"] else found[0]
        formulas.append(found)
        return f"\ufffc{len(formulas) - 1}\ufffc"

    def put_back(slot: re.Match[str]) -> str:
        if slot["literal"]:
            return SLOT.sub(lambda inner: escape(formulas[int(inner[1])][0]), slot[0])
        found = formulas[int(slot[1])]
        latex = found[0] if found["environment"] else found["latex"]
        return mathml(
            latex, "inline" if found["opening"] in ("$", r"\\(") else "block", definitions
        )

    html = _markdown.render(MATHS.sub(take_out, WEB_ONLY.sub(r"\1", source)))
    html = BARE_ADDRESS.sub(lambda m: m.expand(r'<a href="\1">\1</a>') if m[1] else m[0], html)
    return re.sub(f"{SLOT.pattern}|(?P<literal>{LITERAL})", put_back, str(parsed(html)))


def parsed(html: str) -> BeautifulSoup:
    """The HTML without scripts, and without what is for the notebook only."""
    soup = BeautifulSoup(html, "html.parser")
    for tag in soup.select("script, link, .notebook-only"):
        tag.extract()
    return soup


def linked_file(link: Tag) -> str:
    """The path that a link gives, unless it leads to the internet or within the page."""
    address = urlsplit(str(link["href"]))
    return "" if address.scheme or address.netloc else unquote(address.path)


def fitted(html: str, folder: Path, address: Callable[[str], str | None], cell: Any) -> str:
    """Embed the pictures, and keep only the links to files for which there is an address."""
    soup = parsed(html)
    for tag in soup.select("img[src], iframe[src], video[src], audio[src]"):
        source = str(tag["src"])
        if urlsplit(source).netloc:
            label = str(tag.get("alt") or source)
            tag.replace_with(soup.new_tag("a", href=source, string=label))
        elif not source.startswith("data:"):
            tag["src"] = _embedded(unquote(source), folder, cell.get("attachments", {}))
    for link in filter(linked_file, soup.select("a[href]")):
        if found := address(linked_file(link)):
            link["href"] = urlsplit(str(link["href"]))._replace(path=found).geturl()
        else:
            link.unwrap()
    for heading in soup.select("h1, h2, h3, h4, h5, h6"):  # named as in Jupyter, so links hold
        heading.insert(0, soup.new_tag("span", id=heading.get_text().replace(" ", "-")))
    for table in soup.select("table"):
        table.wrap(soup.new_tag("div", attrs={"class": "scroll", "tabindex": "0"}))
    return str(soup)


def _embedded(name: str, folder: Path, attachments: Any) -> str:
    if attached := attachments.get(name.removeprefix("attachment:")):
        kind, data = next(iter(attached.items()))
    elif (path := folder / name).is_file():
        kind, data = mimetypes.guess_type(name)[0], base64.b64encode(path.read_bytes()).decode()
    else:
        raise ValueError(f"It shows {name}, which is missing. Add it, or take it out.")
    return f"data:{kind};base64,{data}"


def from_output(output: Any) -> str:
    """Whatever else a cell may show, in the richest form that a page can hold."""
    data = output.get("data", {})
    if "application/vnd.jupyter.widget-view+json" in data:
        return '<a href="#notebook">' + _("This part works only in the notebook.") + "</a>"
    if "text/html" in data:
        return str(data["text/html"])
    if latex_or_markdown := data.get("text/markdown") or data.get("text/latex"):
        return from_markdown(latex_or_markdown, [])
    for kind in ("image/svg+xml", "image/png", "image/jpeg", "image/gif"):
        if picture := data.get(kind):
            picture = base64.b64encode(picture.encode()).decode() if "svg" in kind else picture
            about = output.metadata.get(kind, {})
            width = f' width="{escape(str(about["width"]))}"' if "width" in about else ""
            alt = escape(about.get("alt", _("What the code draws")))
            return f'<img alt="{alt}"{width} src="data:{kind};base64,{picture.strip()}">'
    error = f"{output.ename}: {output.evalue}" if output.output_type == "error" else ""
    printed = output.text if output.get("name") == "stdout" else data.get("text/plain", error)
    plain = COLOURS.sub("", printed).rstrip()
    # Columns must not wrap, so the stylesheet shrinks them to fit.
    style = f' style="--width:{max(map(len, plain.splitlines()))}"' if "   " in plain else ""
    return plain and f'<pre class="printed" tabindex="0"{style}>{escape(plain)}</pre>'
