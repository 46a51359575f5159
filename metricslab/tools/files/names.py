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
    "id": "id index idx row row_id row_index instance #1 unnamed:0 编号 序号 学号",
    # The rest are never used. A group or a count shows that a row may not be one case.
    "group": "set subset split partition phase train test train_test task model classifier "
    "estimator learner method algorithm config experiment repeat repetition rep run trial seed "
    "epoch iteration iter 数据集 划分 模型",
    "count": "n n_cases n_rows count counts cnt freq frequency weight weights 数量 频数 次数 人数",
    "fold": "fold_id",  # not an ID: each case is in one fold
}
JOBS = ["truth", "score", "predicted"]
HAS_ID = re.compile(r"^(?i:id)[\s_.-]|[\s_.-](?i:ids?)$|[a-z一-鿿]I[dD]$")  # userID, but not paid
EXTRAS = re.compile(r"^(is|data|cv|eval|sample|case)|(name|type|no|number|indicator)$")


def plain(name: Any) -> str:
    """A name without its letter case and the marks between its words."""
    return re.sub(r"[\s_.-]", "", folded(name))


JOB_OF = {plain(name): job for job, names in STANDARD.items() for name in names.split()}


def job_of(name: Any) -> str | None:
    if job := JOB_OF.get(plain(name)):
        return job
    if HAS_ID.search(str(name)):
        return "id"
    job = JOB_OF.get(EXTRAS.sub("", plain(name)))  # data_split is a split, and model_name a model
    return job if job in ("group", "count") else None


def is_standard(name: Any) -> bool:
    """Whether a column of this name needs no question."""
    return job_of(name) in [*JOBS, "id"]
