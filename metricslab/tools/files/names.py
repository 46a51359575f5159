"""What the name of a column says about its job. Each pattern is a regular expression."""

import re
from functools import lru_cache
from typing import Any

from metricslab.language import folded

# Single words of a name.
CONFIDENCE = "conf|confidence|置信度"
NUMBER = f"p|probs?|probas?|probability|probabilities|概率|scores?|logits?|得分|分数|{CONFIDENCE}"
OUTPUT = "preds?|predict|predicted|predictions?|y?hat|预测"
REAL = "true|truth|actual|gold|groundtruth|gt|observed|obs|真实|实际|标注"
ID = r"\w?ids?|rows?|case|index|idx|inst|instance|sample|file|filename|image|编号|序号"
COPY = "model|classifier|clf|algo|algorithm|repeat|rep|run|seed|epoch|iteration|bootstrap|模型"

# Whole names, without their spaces and punctuation.
KIND = "(y|labels?|class|value|值|标签|类别|类别名称|结果)?"
TRUTH = f"y?({REAL}){KIND}|(label|class)({REAL})|ytest"
LABEL = "labels?|labelnum|targets?|class|y|outcome|标签|类别"  # less sure to be the truth
PREDICTED = f"y?({OUTPUT}){KIND}|(label|class)({OUTPUT})|assigned|modeloutput"
SCORE = f"y?({OUTPUT}|model|positive|pos|max|top1?|risk|confidence)?({NUMBER})(pos|positive)?"
SCORE += "|decisionfunction|oof"
KNOWN = f"{TRUTH}|{LABEL}|{PREDICTED}|{SCORE}"
COUNT = "(n|num)?(n|counts?|freq|frequency|weights?|cases|support|total)|数量|人数|频数"
ROW_NUMBER = r"(unnamed|#)\d*|index|idx|row"
TOTAL = "(grand|sub)?totals?|sum|mean|average|avg|overall|合计|总计|平均值?"


@lru_cache(20_000, typed=True)  # a wide table asks about each name many times
def words(name: Any) -> list[str]:
    """The words of "rawPrediction" or "P(late=1)". The signs of -1, >50K and #1 stay."""
    text = folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))).removesuffix(".0")
    return re.findall(r"(?<![^\W_])[-#]\d+|\d+|[a-z]+|[^\W\d_a-z]+|[<>≤≥+]", text)


def plain(name: Any) -> str:
    return "".join(words(name))


def is_called(name: Any, pattern: str = KNOWN) -> bool:
    return bool(re.fullmatch(pattern, plain(name)))


def mentions(name: Any, pattern: str) -> bool:
    """Whether one of its words fits. Chinese has no spaces, so there any part may."""
    return any((re.fullmatch if w.isascii() else re.search)(pattern, w) for w in words(name))


def beside(name: Any, pattern: str) -> str:
    """The pattern of this name with other words around it, as "late" is in "p_late_pred"."""
    return f"({pattern})*{re.escape(plain(name))}({pattern})*"
