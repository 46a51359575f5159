"""The lessons' exercises, in order. Each is made when asked for, in the language then in use.

A question that takes numbers defaults to the lesson's. The worksheet passes it a student's own.
"""

from metricslab.questions import (
    accuracy,
    choosing,
    f1,
    many_classes,
    pr,
    precision,
    recall,
    roc,
    start,
    your_model,
)

MODULES = start, accuracy, precision, recall, f1, roc, pr, choosing, many_classes, your_model
EXERCISES = {name: make for module in MODULES for name, make in module.EXERCISES.items()}

# Each lesson's cells. The exercises that are in none are more practice, which the lessons name.
LESSONS = {
    "start": ["first-try"],
    "accuracy": ["name-the-outcome", "accuracy-by-hand", "accuracy-function", "accuracy-new-case"],
    "precision": [
        "precision-by-hand",
        "precision-slip",
        "precision-function",
        "precision-threshold",
        "precision-new-case",
    ],
    "recall": ["recall-by-hand", "matrix-other-way", "recall-threshold", "recall-new-case"],
    "f1": ["f1-by-hand", "f1-function", "f1-tn-slip", "f1-slip", "f1-new-case"],
    "roc": ["draw-roc", "auc-by-hand", "read-two-curves", "roc-new-case"],
    "pr": ["ap-by-hand", "pr-baseline", "pr-new-case"],
    "choosing": ["cost-by-hand", "tuning-slip", "interval-reading", "choosing-new-case"],
    "many_classes": ["class-recall-by-hand", "macro-by-hand", "classes-new-case"],
    "your_model": ["lab-cost", "lab-threshold", "read-classification-report", "report-new-case"],
}
PRACTICE = set(EXERCISES).difference(*LESSONS.values())
OPTIONAL = PRACTICE | {
    "accuracy-function",
    "precision-function",
    "precision-threshold",
    "recall-threshold",
    "f1-function",
    "f1-slip",
    "interval-reading",
}
