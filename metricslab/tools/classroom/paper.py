"""Which questions a student gets.

Hand-ins hold answers only, and the grader sets the questions again, perhaps years later. So
nothing here may change what it gives. To set other questions, add a series and keep this one.
"""

from metricslab.exercises.kinds import Choose, Compute
from metricslab.questions import EXERCISES
from metricslab.tools.classroom.codes import ClassCode, compact

SERIES = "1"  # seeds the dice, whichever format the answers are handed in
MOST_QUESTIONS = 10

# Each exercise, and the lesson that prepares for it. A class gets the first ten from its lessons.
TOPICS = {
    "accuracy-by-hand": 1,
    "precision-by-hand": 2,
    "recall-by-hand": 3,
    "f1-by-hand": 4,
    "auc-by-hand": 5,
    "ap-by-hand": 6,
    "cost-by-hand": 7,
    "macro-by-hand": 8,
    "auc-below-half": 9,
    "precision-new-case": 2,
    "pr-new-case": 6,
    "fpr-by-hand": 5,
    "recall-new-case": 3,
    "baseline-by-hand": 1,
    "f1-new-case": 4,
    "specificity-by-hand": 3,
    "pr-baseline": 6,
    "cost-threshold": 7,
    "class-recall-by-hand": 8,
    "micro-by-hand": 8,
    "accuracy-new-case": 1,
    "f1-tn-slip": 4,
    "precision-slip": 2,
    "roc-new-case": 5,
    "tuning-slip": 7,
    "read-the-report": 9,
    "which-column": 9,
}


def topics(code: ClassCode) -> list[str]:
    """What every student of this class is asked about, in the order of the lessons."""
    chosen = [name for name, lesson in TOPICS.items() if lesson in code.lessons]
    return sorted(chosen[:MOST_QUESTIONS], key=lambda name: TOPICS[name])


def questions(code: ClassCode, student_id: str) -> list[Compute | Choose]:
    """One student's questions, in the language in use."""
    return [
        EXERCISES[name].drawn(SERIES, str(code), compact(student_id), name) for name in topics(code)
    ]
