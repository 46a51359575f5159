"""The standard names. Only a column's whole name says what its job is."""

import re
from typing import Any

from metricslab.language import folded

STANDARD = {
    "truth": "y y_true y_test truth actual label target true_label true_class actual_label "
    "actual_class ground_truth 真实类别 真实标签",
    "predicted": "y_pred pred predicted prediction predictions predicted_label predicted_class "
    "pred_label pred_class 预测类别 预测标签",
    "score": "y_score y_prob y_proba score prob proba probability 得分 概率 预测概率",
    # A first column with no heading is called #1 by our reader, and Unnamed:0 by pandas.
    "id": "id index row instance #1 unnamed:0 编号 序号",
    # These two kinds of column are never used. They show that a row may not be one case.
    "group": "set subset dataset split partition task model classifier method algorithm repeat "
    "repetition rep run seed epoch iteration 数据集 模型",
    "count": "n count counts freq frequency weight sample_weight 数量 频数",
}
JOBS = ["truth", "score", "predicted"]
ENDS_IN_ID = re.compile(r"[\s_.-](?i:ids?)$|[a-z一-鿿]I[dD]$")  # patient_id and userID, not paid


def plain(name: Any) -> str:
    """A name without its letter case and the marks between its words."""
    return re.sub(r"[\s_.-]", "", folded(name))


JOB_OF = {plain(name): job for job, names in STANDARD.items() for name in names.split()}


def job_of(name: Any) -> str | None:
    return "id" if ENDS_IN_ID.search(str(name)) else JOB_OF.get(plain(name))


def is_standard(name: Any) -> bool:
    """Whether a column of this name needs no question."""
    return job_of(name) in [*JOBS, "id"]
