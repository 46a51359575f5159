"""Turn what a caller passes into clean arrays, or say what is wrong with it."""

from numbers import Complex, Integral, Number, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metricslab.language import _, folded, listed

EXACT_IN_FLOAT = 2**53  # above this, a float cannot tell neighbouring whole numbers apart
# The metrics for which more is better.
GOALS = ["accuracy", "precision", "recall", "tpr", "specificity", "f1", "balanced_accuracy", "mcc"]


def as_cases(
    y_true: ArrayLike, y_score: ArrayLike, positive: Any
) -> tuple[tuple[Any, Any], np.ndarray, np.ndarray]:
    """The (negative, positive) labels, which cases are positive, and their scores."""
    labels = as_vector(y_true, "y_true")
    classes = two_classes(distinct_labels(labels, "y_true"), positive)
    scores = as_scores(y_score)
    check_lengths(y_true=labels, y_score=scores)
    return classes, read_only(labels == classes[1]), read_only(scores)


def as_yes_or_no(
    y_true: ArrayLike, y_pred: ArrayLike, positive: Any
) -> tuple[np.ndarray, np.ndarray]:
    """Which cases are really positive, and which are predicted positive."""
    truth, predicted = as_vector(y_true, "y_true"), as_vector(y_pred, "y_pred")
    check_lengths(y_true=truth, y_pred=predicted)
    seen = distinct_labels(truth, "y_true") | distinct_labels(predicted, "y_pred")
    positive = two_classes(seen, positive)[1]
    return truth == positive, predicted == positive


def read_only(array: np.ndarray) -> np.ndarray:
    """Lock an array, since an edit would put it at odds with what was worked out from it."""
    array.flags.writeable = False
    return array


def as_array(values: ArrayLike, name: str) -> np.ndarray:
    """The values by position, with at least one of them."""
    if hasattr(values, "mask") and np.ma.is_masked(values):
        raise _missing(name, np.argwhere(np.ma.getmask(values))[0][0])
    try:
        array = np.asarray(values)
    except ValueError:
        message = _("The rows of {name} differ in length. Pass one value for each case.")
        raise ValueError(message.format(name=name)) from None
    if array.ndim == 0:
        message = _("{name} is a single {kind}. Pass a list or array with one value for each case.")
        raise ValueError(message.format(name=name, kind=type(values).__name__))
    if array.size == 0:
        raise ValueError(_("{name} is empty. Pass at least one case.").format(name=name))
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        return np.asarray(values, dtype=object)  # numpy would turn a NaN among words into "nan"
    return array


def as_vector(values: ArrayLike, name: str) -> np.ndarray:
    """One value for each case. A column of shape (n, 1) counts."""
    array = as_array(values, name)
    if array.shape[1:] not in [(), (1,)]:
        message = _(
            "{name} has shape {shape}. Pass one column, with one value for each case. "
            "From predict_proba, pass the positive class's column, usually [:, 1]."
        )
        raise ValueError(message.format(name=name, shape=array.shape))
    return array.reshape(-1)


def check_lengths(**arrays: np.ndarray) -> None:
    """Refuse two arrays that cannot be about the same cases."""
    (first, one), (second, other) = arrays.items()
    if len(one) != len(other):
        message = _("{first} has {m} values but {second} has {n}. Pass one of each for every case.")
        raise ValueError(message.format(first=first, m=len(one), second=second, n=len(other)))


def as_counts(**values: Any) -> dict[str, Any]:
    """Each value as a whole number from 0 up, or as a copy of an array of them."""
    counts = {name: _as_count(value, name) for name, value in values.items()}
    if len({getattr(count, "shape", ()) for count in counts.values()} - {()}) > 1:
        raise ValueError(_("tp, fp, fn and tn differ in length. Pass arrays of one length."))
    return counts


def _as_count(value: Any, name: str) -> Any:
    count = np.asarray(value)
    whole = count.dtype.kind == "i"
    if count.dtype.kind in "uf":
        whole = bool(np.all((np.floor(count) == count) & (count < np.float64(2**63))))
    if not whole or count.min(initial=0) < 0:
        message = _("{name} is {value!r}. Pass a count: a whole number from 0 up.")
        raise ValueError(message.format(name=name, value=value))
    return read_only(count.astype(np.int64)) if count.ndim else int(count)


def as_beta(beta: Any) -> float:
    """The beta of an F-score."""
    if not (isinstance(beta, Real) and 0 <= float(beta) < 1e100):
        raise ValueError(_("beta is {beta!r}. Pass a number, such as 2.").format(beta=beta))
    return float(beta)


def as_threshold(threshold: Any, like: np.dtype) -> np.ndarray:
    """The threshold in the precision that numpy's `y_score >= threshold` would use."""
    array = np.asarray(threshold)
    numeric = array.dtype.kind in "biuf" or all(isinstance(t, Real) for t in array.flat)
    if not numeric or np.any(array != array):
        message = _("The threshold is {threshold!r}. Pass a number, such as 0.5.")
        raise ValueError(message.format(threshold=threshold))
    if type(threshold) in (int, float):
        with np.errstate(over="ignore"):
            return array.astype(like)
    return array


def values_of(rule: Any, c: Any) -> np.ndarray:
    """What a metric's name, or a caller's function, gives for a Confusion of arrays."""
    if isinstance(rule, str) and folded(rule) in GOALS:
        return getattr(c, folded(rule))
    if not callable(rule):
        message = _("Pass one of {goals}, or a function such as lambda c: c.f1, not {rule!r}.")
        raise ValueError(message.format(goals=listed(GOALS), rule=rule))
    try:
        return np.broadcast_to(np.asarray(rule(c), dtype=float), c.tp.shape)
    except (TypeError, ValueError) as error:
        message = _(
            "Your function failed ({error}). It gets arrays, with one entry for each threshold, "
            "so if, and, min and max do not work in it. Put a condition in where=, as in "
            "where=lambda c: c.recall >= 0.95. Join conditions with &, and use np.minimum for min."
        )
        raise ValueError(message.format(error=error)) from error


def as_scores(values: ArrayLike, name: str = "y_score") -> np.ndarray:
    """A copy of the scores as finite floats, with no two of them rounded into one."""
    scores = as_vector(values, name)
    if scores.dtype.kind not in "biuf" or _may_hold_huge_integers(values, scores):
        scores = _as_floats(np.asarray(values, dtype=object).ravel().tolist(), name)
    if scores.dtype.kind != "f":
        return scores.astype(float)
    if not np.isfinite(scores).all():
        position = np.argmin(np.isfinite(scores))
        if np.isnan(scores[position]):
            raise _missing(name, position)
        message = _("{name} is infinite at position {position}. Pass finite numbers.")
        raise ValueError(message.format(name=name, position=position))
    return scores.copy()


def distinct_labels(labels: np.ndarray, name: str) -> set[Any]:
    """The labels that occur. Refuses missing values, and scores where labels belong."""
    if labels.dtype.kind in "biu":
        low, high = labels.min().item(), labels.max().item()
        if high - low <= 1:  # as with 0 and 1, which then need no sorting
            return {low, high}
    if labels.dtype.kind == "f":
        _check_label(labels, np.argmax(np.floor(labels) != labels), name)  # before a costly set
    try:
        seen = set((labels if labels.dtype.kind in "OU" else np.unique(labels)).tolist())
    except TypeError:
        message = _("{name} holds lists or the like. Pass one number or word for each case.")
        raise ValueError(message.format(name=name)) from None
    if any(_is_missing(label) or _is_score(label) for label in seen):
        for position in range(len(labels)):
            _check_label(labels, position, name)
    return {label.item() if isinstance(label, np.generic) else label for label in seen}


def two_classes(seen: set[Any], positive: Any) -> tuple[Any, Any]:
    """The (negative, positive) labels. The negative is None if it never occurs."""
    if len(seen) > 2:
        message = _(
            "Expected two labels but found {n}: {labels}. "
            "Correct the odd ones, or use PerClass for more than two classes."
        )
        raise ValueError(message.format(n=len(seen), labels=listed(seen)))
    if positive is None:
        if not (seen <= {0, 1} or seen <= {-1, 1}):
            message = _("The labels are {labels}. Say which one you are looking for: positive=...")
            raise ValueError(message.format(labels=listed(seen)))
        positive = 1
    others = [label for label in seen if np.ndim(positive) > 0 or label != positive]
    if len(others) == 2 or np.ndim(positive) > 0 or any(_misspelt(positive, o) for o in others):
        message = _("positive={positive!r} is not among the labels. Pass one of: {labels}.")
        raise ValueError(message.format(positive=positive, labels=listed(seen)))
    return (others[0] if others else None), positive


def _misspelt(positive: Any, label: Any) -> bool:
    """Whether `positive` is this label in another type or letter case, and so no other class."""
    if isinstance(positive, str) != isinstance(label, str):
        return True
    return folded(positive) == folded(label)


def _is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    # NaN and NaT differ from themselves, and pandas' NA will not even say.
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def _is_score(value: Any) -> bool:
    return isinstance(value, float | np.floating) and not float(value).is_integer()


def _check_label(labels: np.ndarray, position: Any, name: str) -> None:
    if _is_missing(labels[position]):
        raise _missing(name, position)
    if _is_score(labels[position]):
        message = _(
            "{name} holds {value} at position {position}, which is a score, not a label. "
            "Pass labels here, or use Scores(y_true, y_score) with the true labels first."
        )
        raise ValueError(message.format(name=name, value=labels[position], position=position))


def _may_hold_huge_integers(values: ArrayLike, scores: np.ndarray) -> bool:
    if scores.dtype.kind == "f" and not isinstance(values, list | tuple):
        return False  # they came as floats, so numpy has rounded none
    return max(-scores.min().item(), scores.max().item()) >= EXACT_IN_FLOAT


def _as_floats(values: list[Any], name: str) -> np.ndarray:
    scores = np.array([_as_float(value, name, i) for i, value in enumerate(values)])
    if np.isfinite(scores).all() and len(set(scores.tolist())) < len(set(values)):
        message = _(
            "{name} holds scores so close together that a float cannot tell them apart. "
            "Pass their ranks instead."
        )
        raise ValueError(message.format(name=name))
    return scores


def _as_float(value: Any, name: str, position: int) -> float:
    if isinstance(value, float):
        return value
    if not np.ndim(value) and _is_missing(value):
        raise _missing(name, position)
    if isinstance(value, Integral) and abs(int(value)) > EXACT_IN_FLOAT:
        message = _(
            "{name} holds a whole number too large for a float at position {position}. "
            "Pass the ranks of the scores instead."
        )
        raise ValueError(message.format(name=name, position=position))
    is_decimal = isinstance(value, Number) and not isinstance(value, Complex)
    if is_decimal or isinstance(value, Real | np.bool_):
        return float(value)
    message = _(
        "{name} holds {value!r} at position {position}, which is not a number. "
        "Pass numeric scores, or use Confusion.from_labels for predicted labels."
    )
    raise ValueError(message.format(name=name, value=value, position=position))


def _missing(name: str, position: Any) -> ValueError:
    message = _("{name} has a missing value at position {position}. Fill it in or drop that case.")
    return ValueError(message.format(name=name, position=position))
