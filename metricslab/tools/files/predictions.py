"""Take a table's truth and the model's output. What is in doubt is never guessed."""

from typing import Any

import numpy as np
import pandas as pd

from metricslab.language import _, listed
from metricslab.metrics.scores import Scores
from metricslab.tools.files import doubt, names, rows
from metricslab.tools.files.cells import Labels, as_numbers, as_scores
from metricslab.tools.files.columns import Columns, high_side, never_below_half
from metricslab.tools.files.doubt import Doubt, Missing, call, in_cells
from metricslab.tools.files.names import beside, is_called, mentions

BY_CHANCE = 10  # fewer rows than this may well all score 0.5 or more


class Predictions:
    """The true labels, with predicted labels, scores or both. `need` may insist on one role."""

    y_true: Any
    y_pred: Any  # None if there are no predicted labels
    y_score: Any = None  # the positive class's scores, or a column for each class
    doubt = ""  # why the score would not have been taken, had it not been named

    def __init__(self, columns: Columns, need: str, positive: Any = None, **named: Any) -> None:
        self.columns, self.frame = columns, columns.frame
        self.used = used = {role: columns.named(name) for role, name in named.items()}
        if len({*used.values()}) < len(used) or {"score", "confidence"} <= {*used}:
            raise ValueError(_("Name each column once, and pass score= or confidence=, not both."))
        truth = used["truth"] = used["truth"] if "truth" in used else self._truth()
        self.scores = [c for c in columns.scores if c not in used.values()]
        predicted = [used["predicted"]] if "predicted" in used else self._predicted()
        outputs = [c for c in self.frame if c in (*used.values(), *predicted, *self.scores)]
        rows.check(columns, truth, [c for c in outputs if c != truth])
        if len(predicted) > 1:
            raise Doubt(_("Which column holds the model's output?"))

        self.labels = Labels(*(self.frame[c] for c in [truth, *predicted]))
        self.y_true, self.y_pred = [*self.labels.values, None][:2]
        self.positive, self.notes = self.labels.positive(positive), self.labels.notes
        self.table = columns.for_classes(truth, self.labels)
        if len(self.table) > 2 and positive is None:  # though the truth may hold only 0 and 1
            self.positive = None
        only_labels = need == "predicted" or (not need and {*named} - {"truth"} == {"predicted"})
        if predicted:
            used["predicted"] = predicted[0]
            self._check_coding(scored=not only_labels and 0 < len(self.scores) < 3)
        if only_labels or max(len(self.table), len(self.labels.classes)) > 2:
            self._take_table(need)
        elif "confidence" in used:
            self._take_confidence()
        elif "score" in used or self.scores or self.table:
            self._take_score()
        if self.y_score is None and need == "score" and self.y_pred is not None:
            raise Doubt(_("Which column holds the scores? For labels alone, use ml.report."))
        if self.y_score is None and self.y_pred is None:
            raise Missing(_("Which column holds the model's output?"))

        self.table = self.table if np.ndim(self.y_score) == 2 else {}
        spare = {*outputs, *columns.said, *(c for c in self.frame if mentions(c, "weights?|split"))}
        spare |= {*columns.shares} if self.y_score is None else set()
        if spare := spare - {*used.values(), *self.table.values()}:
            self.notes.append(_("Columns not used: {columns}.").format(columns=listed(spare)))

    def _truth(self) -> Any:
        found, certain = self.columns.for_truth([*self.used.values()])
        if not certain:
            hot = [c for c in self.frame if c in found and self.columns.meanings[c] <= {0, 1}]
            joined = [doubt.join_one_hot(hot)] if len(hot) > 1 and self.columns.add_up(hot) else []
            raise Missing(_("Which column holds the true labels?"), *joined)
        return found[0]

    def _predicted(self) -> list[Any]:
        """The columns that may hold the model's own labels."""
        score = [self.used[role] for role in ("score", "confidence") if role in self.used]
        found = self.columns.for_predicted(self.used["truth"], self.scores + score)
        if "score" not in self.used:
            return found
        found = [c for c in found if self.columns.is_twin(c, self.used["truth"])]
        if self.scores or len(found) > 1:  # they may be another model's
            return [c for c in found if high_side(self.frame[score[0]], self.frame[c])][:1]
        return found

    def _check_coding(self, scored: bool) -> None:
        """Ask about predictions that are written in other labels than the truth."""
        true, said = ({*pd.unique(labels).tolist()} for labels in (self.y_true, self.y_pred))
        truth, column = self.used["truth"], self.frame[self.used["predicted"]]
        if len(true | said) <= 2:
            return
        if _are_other_codes(true, said):
            message = _("Column {a!r} holds {these}, but {b!r} holds {those}. Which is which?")
            cause = message.format(a=truth, b=column.name, these=listed(true), those=listed(said))
            cells = sorted(column.unique().tolist(), key=lambda cell: (len(str(cell)), str(cell)))
            recode = call("replace", {column.name: dict(zip(cells, sorted(true), strict=False))})
            raise Doubt(cause, *([recode] if len(cells) == len(true) else []))
        if len(true) == 2 and scored:
            odd = ~pd.Index(self.y_pred).isin(true)
            raise in_cells(column, odd, _("No case truly has this label."))

    def _take_table(self, need: str) -> None:
        """With a score for each class, the highest is the prediction."""
        self.used.pop("confidence", None)
        classes, table = self.labels.classes, self.table
        whole = len(table) >= max(len(classes), 2 if self.y_pred is None else 3)
        if whole and table.get(self.positive) == self.used.get("score"):
            self.used.pop("score", None)
        lost = self.y_pred is None and not whole and len(classes) > 2 and self.scores
        if lost and len(self.scores) == len(classes):
            message = _("Which class does each column score? Check the names in the call below.")
            scores = pd.DataFrame({c: as_numbers(self.frame[c]) for c in self.scores})
            own = scores.rank().groupby(self.y_true).mean().fillna(0).idxmax(axis=1)
            rename = call("rename", columns={name: f"p_{label}" for label, name in own.items()})
            raise Doubt(message, *([rename] if own.is_unique else []))
        if lost and str(self.columns.cells[self.scores[0]][0]).endswith("]"):
            problem = _("That is more than a number. The call below gives each its own column.")
            column = self.frame[self.scores[0]]
            raise in_cells(column, column.notna(), problem, doubt.split_lists(column.name))
        if lost or need == "score" or "score" in self.used:
            problem = _("There are {n} labels ({labels}), but one column of scores suits only two.")
            problem = problem.format(n=len(classes), labels=listed(classes))
            rarest = self.y_true == pd.Series(self.y_true).value_counts().index[-1]
            raise in_cells(self.frame[self.used["truth"]], rarest, problem)
        if whole:
            read = as_scores if self.y_pred is None else as_numbers
            numbers = np.column_stack([read(self.frame[name]) for name in table.values()])
            highest = pd.Index(list(table)).to_numpy()[numbers.argmax(axis=1)]
            self.y_pred = highest if self.y_pred is None else self.y_pred
            if np.isfinite(numbers).all() and np.mean(highest == self.y_pred) > 0.5:
                self.y_score = numbers

    def _take_confidence(self) -> None:
        if self.y_pred is None:
            raise Doubt(_("A confidence needs the predicted labels. Which column holds them?"))
        self._need_positive()
        numbers = as_scores(column := self.frame[self.used["confidence"]])
        if (odd := (numbers < 0) | (numbers > 100)).any():
            raise in_cells(column, odd, _("A confidence runs from 0 to 1, or to 100."))
        whole = 1 if numbers.max() <= 1 else 100
        self.y_score = np.where(self.y_pred == self.positive, numbers, (whole - numbers).round(13))
        message = _("For cases predicted negative, the score is {whole} minus the confidence.")
        self.notes.append(message.format(whole=whole))

    def _take_score(self) -> None:
        """Take a column as it stands. If it was not named, the rest of the table must agree."""
        if (name := self.used["score"] if "score" in self.used else self._score()) is None:
            return
        about = [label for label in self.table if self.table[label] == name]
        if self.positive is None and about and isinstance(about[0], str):
            self.positive = about[0]
        self._need_positive()
        self.y_score = as_scores(self.frame[name])
        cause = self._doubt_about(name, about)
        self.doubt = cause.format(score=name, predicted=self.used.get("predicted"))
        if self.doubt and "score" not in self.used:
            advice = _(
                "Name the positive class's score with score=, or the confidence in the predicted "
                "class with confidence=."
            )
            raise Doubt(f"{self.doubt} {advice}")
        self.notes += [self.doubt, _("It was used as it stands.")] if self.doubt else []
        self.used["score"] = name

    def _score(self) -> Any:
        """The one column that can be the score, or None if none can."""
        pair = [*self.table.values()] if len(self.table) == 2 else []
        if pair and self.columns.add_up(pair):
            self._need_positive()
            return self.table[self.positive]
        if pair and all(self.frame[c].dtype.kind == "f" and self.frame[c].min() < 0 for c in pair):
            self._need_positive()
            message = _("The columns {columns} look like logits, whose difference is the score.")
            pair.sort(key=lambda c: c != self.table[self.positive])
            raise Doubt(message.format(columns=listed(pair)), doubt.subtract(*pair))
        scores, shares = dict.fromkeys([*self.scores, *self.table.values()]), self.columns.shares
        sure = [c for c in scores if self._is_sure(c) or c in self.table.values()]
        unsure = [c for c in scores if c in shares and c not in sure]
        if self._is_checked():
            found = [c for c in scores if high_side(self.frame[c], self.y_pred)]
            found = [c for c in found if c in sure] or found or sure
        else:
            found = sure if {*sure} & {*shares} - {*self.table.values()} else sure + unsure
        # A probability, and the raw score that it was made from, put the cases in the same order.
        found.sort(key=lambda c: c not in shares)
        for other in found[1:]:
            first = as_numbers(self.frame[found[0]])
            first = first[np.lexsort((first, as_numbers(self.frame[other])))]
            if np.any(first[1:] < first[:-1]):
                raise Doubt(_("Which column holds the model's output?"))
        return next(iter(found), None)

    def _doubt_about(self, name: Any, about: list[Any]) -> str:
        """Why this may not be the positive class's score. `about` is the class that it names."""
        column, checked = self.frame[name], self._is_checked()
        side = high_side(column, self.y_pred) if checked else about
        if checked and not side:
            return _("No threshold on {score!r} gives the labels in {predicted!r}.")
        explained = checked or (self.y_pred is None and len(column) < BY_CHANCE)
        suspect = not about and (mentions(name, names.CONFIDENCE) or not explained)
        if suspect and never_below_half(column):
            return _("No value of {score!r} is below a half, as with a confidence.")
        if not (explained or name in self.columns.fractions) and 2 < column.nunique() <= BY_CHANCE:
            return _("Column {score!r} holds only a few whole numbers, as a rating does.")
        rivals = [c for c in self.columns.shares if c != name and c not in self.scores]
        if rivals and not explained:
            fits = self.columns.fits(self.used["truth"], [name, *rivals])
            if fits.max() > max(3 * fits[name], 0.1, 20 / len(column)):
                return _("Another column follows the true labels far better than {score!r}.")
        unknown = not (side or self._is_sure(name) or "score" in self.used)
        if {*about, *side} - {self.positive} or (unknown and self.auc() < 0.5):
            return _("Column {score!r} seems to score the negative class.")
        return ""

    def auc(self) -> float:
        """NaN unless there is one column of scores."""
        if np.ndim(self.y_score) != 1:
            return np.nan
        return Scores(self.y_true == self.positive, self.y_score).roc_auc

    def _is_sure(self, name: Any) -> bool:
        own = beside(self.used["truth"], f"{names.OUTPUT}|{names.NUMBER}")
        return is_called(name, f"{names.SCORE}|{names.PREDICTED}|{own}")

    def _is_checked(self) -> bool:
        """Whether there are predicted labels of both classes, to check a score against."""
        return self.y_pred is not None and bool(np.any(self.y_pred != self.y_pred[0]))

    def _need_positive(self) -> None:
        if self.positive is None:
            message = _("Which class are you looking for? Pass positive= with one of: {labels}.")
            raise Doubt(message.format(labels=listed(self.labels.classes)))


def _are_other_codes(true: set[Any], said: set[Any]) -> bool:
    """Whether the predictions seem to write the same classes in another way."""
    numbered = all(isinstance(n, int) for n in true)
    if numbered and said in ({n - 1 for n in true}, {n + 1 for n in true}):  # from 0, and from 1
        return True
    return not true & said or (len(true) == 2 and (len(said) == 2 or len(said - true) > 2))
