"""Where each idea is taught, for the questions that come back to it later."""

from metricslab.language import N_, _

# The lesson's number, and the heading in its notebook.
SECTIONS = {
    "accuracy": (1, N_("Accuracy")),
    "baseline": (1, N_("When positives are rare")),
    "precision": (2, N_("Look only at what was flagged")),
    "recall": (3, N_("Look only at the real positives")),
    "specificity": (3, N_("Specificity")),
    "f1": (4, N_("F1 from the counts")),
    "fpr": (5, N_("Two rates for each threshold")),
    "curve": (5, N_("A real curve")),
    "auc": (5, N_("The area under the curve")),
    "pr": (6, N_("The same emails, another curve")),
    "ap": (6, N_("Average precision")),
    "rarer": (6, N_("Two views of one threshold")),
    "costs": (7, N_("Start from the costs")),
    "macro": (8, N_("Three ways to average")),
}


def reread(idea: str) -> str:
    lesson, heading = SECTIONS[idea]
    advice = _('To go over this again, see "{heading}" in lesson {lesson}.')
    return advice.format(heading=_(heading), lesson=lesson)
