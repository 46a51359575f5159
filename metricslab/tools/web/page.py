"""A whole HTML page that asks for nothing outside itself."""

import html
import json
from pathlib import Path
from typing import Any

import pygments
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from metricslab.language import get_language

HERE = Path(__file__).parent
# Whatever a teacher's lesson holds, the browser fetches nothing for it.
POLICY = "default-src data: blob: 'unsafe-inline' 'unsafe-eval'"
PART = "application/vnd.metricslab.web+json"  # the type of output that holds a part of a page
DATA = '<script type="application/json">'


def document(title: str, body: str, style: str = "") -> str:
    """`body` under our stylesheet and then `style`, with the script if there is data for it."""
    style = (HERE / "page.css").read_text(encoding="utf-8") + style
    script = (HERE / "page.js").read_text(encoding="utf-8") if DATA in body else ""
    return (
        f'<!DOCTYPE html>\n<html lang="{get_language()}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f'<title>{html.escape(title)}</title><link rel="icon" href="data:,">\n'
        f"<style>{style}</style></head>\n<body><main>{body}</main>\n"
        f"{script and f'<script>{script}</script>'}</body></html>\n"
    )


def for_script(value: Any) -> str:
    """Data for the page's script. No text in it can end its element, or start a comment."""
    data = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return DATA + data.replace("</", "<\\/").replace("<!", "\\u003c!") + "</script>"


def button(action: str, label: str) -> str:
    """A button for one of the script's actions."""
    return f'<button type="button" data-action="{action}">{html.escape(label)}</button>'


def highlighted(code: str, language: str = "python", _options: str = "") -> str:
    """Python in colour, or nothing for another language, which Markdown then leaves plain."""
    spans = pygments.highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    block = f'<pre class="code" tabindex="0">{spans.rstrip()}</pre>'
    return block if code and language == "python" else ""
