"""Real cases, with the scores that models gave them without having trained on them.

scripts/build_data.py makes the files. docs/data.md says who collected the data.
"""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from metricslab.datasets.subjects import SUBJECTS
from metricslab.language import _
from metricslab.metrics.scores import Scores

FOLDER = Path(__file__).parent


class ManyClasses(NamedTuple):
    """Cases of more than two classes. y_score has a column for each of `classes`."""

    y_true: np.ndarray
    y_pred: np.ndarray
    y_score: np.ndarray
    classes: list[str]


class Inbox(Scores):
    """Emails that can be read: `texts` has their subject lines, in the order of y_score.

    >>> ml.datasets.inbox().texts[-1]
    'Earn Your Fortune on eBay!'
    """

    texts = SUBJECTS


def inbox() -> Inbox:
    """Twenty real emails, picked to include hard ones, scored from their subject lines alone.

    >>> ml.datasets.inbox().at(0.5)
    Confusion(tp=5, fp=2, fn=3, tn=10)
    """
    truth, scores = _load("inbox", "logistic")
    return Inbox(np.where(truth, _("spam"), _("good email")), scores, positive=_("spam"))


def spam(model: str = "logistic") -> Scores:
    """4,601 emails, of which 1,813 are spam. Models: "logistic", "naive_bayes".

    >>> round(ml.datasets.spam("naive_bayes").roc_auc, 3)
    0.953
    """
    return _scores("spam", model, _("good email"), _("spam"))


def spam_words(as_frame: bool = False) -> tuple[Any, np.ndarray]:
    """X and y, to train models on: the emails of spam() without their repeats, 4,207 in all.

    X has a column for each of 54 words and signs, with 1 where the email holds it. y is 1 for spam.
    With `as_frame`, X is a pandas DataFrame whose headings are those words and signs.

    >>> X, y = ml.datasets.spam_words()
    >>> X.shape
    (4207, 54)
    """
    with np.load(FOLDER / "spam_words.npz") as arrays:
        X, y, words = arrays["holds"].astype(float), arrays["truth"].astype(int), arrays["words"]
    if not as_frame:
        return X, y
    import pandas as pd  # slow to load, and no other dataset needs it

    return pd.DataFrame(X, columns=words.tolist()), y


def tumours(model: str = "logistic") -> Scores:
    """569 breast biopsies, of which 212 are malignant, scored from two measurements.

    >>> ml.datasets.tumours().at(0.5).fn
    40
    """
    return _scores("tumours", model, _("benign"), _("malignant"))


def mammograms(model: str = "logistic") -> Scores:
    """11,183 spots on mammograms, of which 260 are calcifications.

    Models: "logistic", "naive_bayes", "forest".

    >>> round(ml.datasets.mammograms().average_precision, 3)
    0.615
    """
    return _scores("mammograms", model, _("other spot"), _("calcification"))


def page_blocks(model: str = "logistic") -> ManyClasses:
    """5,472 blocks of scanned pages, in five classes. Models: "logistic", "naive_bayes".

    >>> ml.datasets.page_blocks().y_score.shape
    (5472, 5)
    """
    classes = [_("text"), _("horizontal line"), _("picture"), _("vertical line"), _("graphic")]
    truth, scores = _load("page_blocks", model)
    names = np.array(classes)
    return ManyClasses(names[truth], names[scores.argmax(axis=1)], scores, classes)


def digits(model: str = "naive_bayes") -> ManyClasses:
    """1,797 handwritten digits with three 0/1 labels each, all derived from the digit.

    >>> ml.datasets.digits().classes
    ['odd', 'large', 'prime']
    """
    truth, scores = _load("digits", model)
    classes = [_("odd"), _("large"), _("prime")]
    return ManyClasses(truth.astype(int), (scores >= 0.5).astype(int), scores, classes)


def _scores(name: str, model: str, negative: str, positive: str) -> Scores:
    truth, scores = _load(name, model)
    return Scores(np.where(truth, positive, negative), scores, positive=positive)


def _load(name: str, model: str) -> tuple[np.ndarray, np.ndarray]:
    with np.load(FOLDER / f"{name}.npz") as arrays:
        models = [key for key in arrays if key != "truth"]
        if model not in models:
            message = _("There is no model {model!r} for this data. Pass one of {models}.")
            raise ValueError(message.format(model=model, models=models))
        return arrays["truth"], arrays[model].astype(float)
