"""The inbox's emails as a table, whose words wrap on a phone and can be read aloud or copied.

Its styles are inline, for an untrusted notebook. Like a picture, it is white in the dark theme too.
"""

from metricslab.datasets import Inbox
from metricslab.display.digits import score_text
from metricslab.display.markup import text
from metricslab.display.outcomes import outcome_of
from metricslab.language import _
from metricslab.plot import expect
from metricslab.plot.marks import FAINT, GREY, INK
from metricslab.plot.picture import Html

TABLE = f"width:100%;max-width:720px;margin:0;table-layout:auto;font-size:14px;color:{INK}"
CELL = f"text-align:left;padding:3px 5px;line-height:1.3;border-bottom:1px solid {FAINT}"
LINE = f"text-align:center;padding:3px;color:#fff;background-color:{INK}"
MISTAKE = "#fff1c9"


def emails(inbox: Inbox, threshold: float | None = None) -> Html:
    """Each email's score, subject and true class, and what a threshold makes of it.

    >>> table = ml.plot.emails(ml.datasets.inbox(), threshold=0.5)
    """
    if not isinstance(inbox, Inbox):
        raise ValueError(_("Only the inbox has subject lines. Pass ml.datasets.inbox()."))
    headings = [_("score"), _("subject line"), _("true class")]
    flagged = 0 if threshold is None else expect.confusion(inbox.at(threshold)).flagged
    highest_first = inbox.y_score.argsort(kind="stable")[::-1]
    rows = [_email(inbox, i, threshold) for i in highest_first]
    if threshold is not None:
        headings.append(_("outcome"))
        line = _("↑ flagged · threshold {t} · not flagged ↓").format(t=score_text(threshold))
        rows.insert(flagged, f'<tr><td colspan="4" style="{LINE}">{line}</td></tr>')
    body = f"<thead>{_row(headings, 'th')}</thead><tbody>{''.join(rows)}</tbody>"
    alt = _("A table of {n} emails, from the highest score to the lowest.").format(n=len(inbox))
    return Html(f'<table style="{TABLE}">{body}</table>', alt)


def _email(inbox: Inbox, i: int, threshold: float | None) -> str:
    score, is_spam, subject = inbox.y_score[i], inbox.y_true[i], text(inbox.texts[i])
    if (translation := _(inbox.texts[i])) != inbox.texts[i]:
        subject = f'{text(translation)}<br><span lang="en" style="color:{GREY}">{subject}</span>'
    cells = [f"{score:.2f}", subject, inbox.classes[int(is_spam)]]
    if threshold is None:
        return _row(cells)
    outcome = outcome_of(is_spam, score >= threshold)
    name = f"{outcome.symbol}&nbsp;{_(outcome.meaning)}"
    cells.append(f'<span style="color:{outcome.colour}">{name}</span>')
    return _row(cells, background="#fff" if outcome.flagged == is_spam else MISTAKE)


def _row(cells: list[str], tag: str = "td", background: str = "#fff") -> str:
    content = "".join(f'<{tag} style="{CELL}">{cell}</{tag}>' for cell in cells)
    return f'<tr style="background-color:{background}">{content}</tr>'
