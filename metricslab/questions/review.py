"""The review of lessons 01 to 06. No story names its metric: finding it is the task."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from metricslab.display.digits import number
from metricslab.display.formulas import NAMES
from metricslab.exercises.draws import Dice, shuffled
from metricslab.exercises.kinds import Choose, Compute
from metricslab.exercises.lessons import Exercise, Lesson
from metricslab.exercises.steps import curve_image
from metricslab.language import N_, _
from metricslab.metrics.confusion import Confusion
from metricslab.metrics.scores import Scores
from metricslab.questions import draws, f1, pr, roc
from metricslab.questions.sections import reread

MEANINGS = {
    "accuracy": N_("Accuracy is the share of all cases that the model gets right."),
    "precision": N_("Precision is the share of the flagged cases that are really positive."),
    "recall": N_("Recall is the share of the real positives that are flagged."),
    "specificity": N_("Specificity is the share of the real negatives that are not flagged."),
    "f1": N_("F1 is high only when precision and recall are both high."),
    "auc": N_("ROC AUC judges the order of the scores. It does not depend on the base rate."),
    "ap": N_("Average precision is high when the top of the list is mostly positives."),
}


def share(metric: str, c: Confusion, part: int, whole: int, title: str, text: str) -> Compute:
    """Ask for part / whole. Each of the other shares is a known mistake."""
    others = [name for name in ("accuracy", "precision", "recall", "specificity") if name != metric]
    another = _("You calculated {metric}, but the question is about a different share. {meaning}")
    return Compute(
        title=title,
        text=text.format(**vars(c), total=c.total, positives=c.positives, flagged=c.flagged),
        answer=getattr(c, metric),
        mistakes={
            another.format(metric=_(NAMES[name]), meaning=_(MEANINGS[name])): getattr(c, name)
            for name in others
        },
        tip=_(
            "Which group of cases is the question about? Its size is the bottom of the fraction."
        ),
        working=_("{meaning} Here, that is {part} / {whole} = {answer}.").format(
            meaning=_(MEANINGS[metric]), part=part, whole=whole, answer=number(part / whole)
        ),
        reread=reread(metric),
    )


def weeds(tp: int = 42, fp: int = 28, fn: int = 18, tn: int = 212) -> Compute:
    c = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    text = _(
        "A field has {total} plants, and {positives} of them are weeds. A robot pulls out "
        "{flagged} plants, and {tp} of those are weeds. What share of the weeds is now gone?"
    )
    return share("recall", c, tp, c.positives, _("A robot in the field"), text)


def bank(tp: int = 24, fp: int = 36, fn: int = 1, tn: int = 64) -> Compute:
    c = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    text = _(
        "A bank checks {total} payments, and {positives} of them are fraud. It sends a warning "
        "for {tp} of the frauds, and for {fp} honest payments. You get one of these warnings. "
        "What is the chance that it is about a real fraud?"
    )
    return share("precision", c, tp, c.flagged, _("A message from the bank"), text)


def advert(ill: int = 4, claimed: int = 93) -> Choose:
    """Both numbers are in percent."""
    baseline = 100 - ill
    compared = _(
        'Always saying "healthy" is right for every healthy tree, which is {baseline}% of the '
        "trees. Compare any claim with this baseline."
    )
    options = {
        _('Always saying "healthy" is right more than {claimed}% of the time.'): compared,
        _('Always saying "healthy" is right less than {claimed}% of the time.'): compared,
        _("The app finds {claimed}% of the trees that are really ill."): _(
            "The advert counts all the trees, and nearly all of them are healthy. It does not "
            "say how many of the ill trees the app finds."
        ),
        _("When the app says that a tree is ill, it is right {claimed}% of the time."): _(
            "The advert counts all the trees, and not only those that the app calls ill."
        ),
    }
    numbers = {"ill": ill, "claimed": claimed, "baseline": baseline}
    question = Choose(
        title=_("An advert for an app"),
        text=_(
            'In a forest, {ill}% of the trees are ill. An app calls each tree "ill" or "healthy". '
            'Its advert says: "It is right {claimed}% of the time in this forest, so you can '
            'trust it!" Which of these must be true?'
        ).format(**numbers),
        options={key.format(**numbers): why.format(**numbers) for key, why in options.items()},
        answer="a" if claimed < baseline else "b",
        tip=_("How often could you be right with no app at all?"),
        reread=reread("baseline"),
    )
    return shuffled(question, Dice(str(numbers)))


def gate(thieves: int = 24, honest: int = 400, fpr: float = 0.25) -> Compute:
    tpr = fpr + 0.25
    scores = Scores.from_sides(positives=[5, 4, 3, 2], negatives=[4, 3, 2, 1])
    alt = _("A curve through the points (0, 0.25), (0.25, 0.5), (0.5, 0.75) and (0.75, 1).")
    stopped, caught = int(fpr * honest), int(tpr * thieves)
    return Compute(
        title=_("The gate of a shop"),
        text=_(
            "A shop's gate gives each person a score, and rings if the score is high. The picture "
            "shows the results at each threshold. This month, {thieves} thieves and {honest} "
            "honest shoppers will pass the gate. The shop accepts at most {stopped} false alarms. "
            "How many of the thieves can the gate catch?"
        ).format(thieves=thieves, honest=honest, stopped=stopped),
        picture=lambda: curve_image("roc", {_("the gate"): scores}, alt),
        answer=caught,
        mistakes={
            _("You took the share on the horizontal axis. Thieves are on the vertical axis."): (
                int(fpr * thieves)
            ),
            _("You took a share of the honest shoppers. Take that share of the thieves."): (
                int(tpr * honest)
            ),
        },
        if_below_one=_("That is a share. How many cases is it?"),
        tip=_(
            "What share of the honest shoppers can get a false alarm? Which axis shows that share?"
        ),
        working=_(
            "The FPR may reach {stopped} / {honest} = {fpr:g}. At that FPR, the ROC curve has a "
            "TPR of {tpr:g}. So the gate catches {tpr:g} × {thieves} = {caught} thieves."
        ).format(stopped=stopped, honest=honest, fpr=fpr, tpr=tpr, thieves=thieves, caught=caught),
        reread=reread("curve"),
    )


def wrecks(ships: int = 120, recall: float = 0.5, dives: int = 20) -> Compute:
    # Each of 120 positives ties with the negatives that bring precision down to 1.25 - recall.
    hits = np.arange(1, 121)
    false_alarms = np.round(hits / np.minimum(1, 1.25 - hits / 120) - hits).astype(int)
    negatives = np.repeat(-hits, np.diff(false_alarms, prepend=0))
    scores = Scores.from_sides(positives=-hits, negatives=negatives)
    alt = _("A PR curve through the points (0.25, 1), (0.5, 0.75), (0.75, 0.5) and (1, 0.25).")
    precision, found = 1.25 - recall, int(recall * ships)
    answer = round(precision * dives)
    return Compute(
        title=_("Old ships under the sea"),
        text=_(
            "There are {ships} old ships under the sea. A model gives each place a score, and the "
            "picture shows the results at each threshold. You choose the threshold that finds "
            "{found} of the ships, and dive at every flagged place. Out of every {dives} dives, "
            "about how many find a ship?"
        ).format(ships=ships, found=found, dives=dives),
        picture=lambda: curve_image("pr", {_("the model"): scores}, alt),
        answer=answer,
        mistakes={
            _(
                "That is the number of ships that you find in total. The question is about only "
                "some of the dives."
            ): found,
            _(
                "You took the share on the horizontal axis. The share of dives that succeed is on "
                "the vertical axis."
            ): round(recall * dives),
        },
        if_below_one=_("That is a share. How many cases is it?"),
        tip=_(
            "What share of the ships do you find? Look for that share along the bottom of the "
            "picture, and go straight up."
        ),
        working=_(
            "Your recall is {found} / {ships} = {recall:g}. There, the PR curve has a precision "
            "of {precision:g}. So {precision:g} × {dives} = {answer} of the dives find a ship."
        ).format(
            found=found, ships=ships, recall=recall, precision=precision, dives=dives, answer=answer
        ),
        reread=reread("pr"),
    )


def apples(positives: roc.Side = (0.8, 0.7, 0.3), negatives: roc.Side = (0.5, 0.3)) -> Compute:
    text = _(
        "A camera gives its scores to some apples. The bad apples get {bad}, and the good apples "
        "get {good}. You pick one bad apple and one good apple at random, and throw away the one "
        "with the higher score. If the scores are equal, you toss a coin. What is the chance "
        "that you throw away the bad apple?"
    ).format(bad=list(positives), good=list(negatives))
    question = roc.auc_by_hand(positives, negatives)
    return replace(question, title=_("Two apples"), text=text, reread=reread("auc"))


def cats(tp: int = 25, fp: int = 5, fn: int = 45, tn: int = 325) -> Compute:
    text = _(
        "An app searches {total} photographs for cats. It shows you {flagged} photographs, and "
        "{tp} of those have a cat. It misses {fn} photographs of cats. You want one number that "
        "is high only if two things are true: the app finds most of the cats, and most "
        "photographs that it shows have a cat. One of the metrics in the lessons does that. "
        "Calculate it."
    ).format(total=tp + fp + fn + tn, flagged=tp + fp, tp=tp, fn=fn)
    question = f1.by_hand(tp, fp, fn, tn)
    return replace(question, title=_("Looking for cats"), text=text, reread=reread("f1"))


def seller(tpr: int = 90, fpr: int = 5, positives: int = 40, negatives: int = 1280) -> Compute:
    """The two rates are in percent."""
    text = _(
        "A machine rings for {tpr}% of fake coins, and for {fpr}% of real coins. Its seller tried "
        'it on a box in which half of the coins were fake, and says: "When it rings, it is right '
        '{claim:.0%} of the time." Your box has {positives} fake coins and {negatives} real ones. '
        "When it rings for one of your coins, what is the chance that the coin is fake?"
    ).format(tpr=tpr, fpr=fpr, claim=tpr / (tpr + fpr), positives=positives, negatives=negatives)
    question = pr.new_case(tpr, fpr, positives, negatives)
    tip = _("Count the fake coins and the real coins for which it will ring.")
    return replace(
        question, title=_("A seller's promise"), text=text, tip=tip, reread=reread("rarer")
    )


class Case(NamedTuple):
    metric: str
    name: str
    story: str  # of a case that this metric suits
    why: str


def which_metric(cases: Sequence[Case], right: int, title: str) -> Choose:
    """Tell one of the stories, and offer the metrics of them all."""
    case = cases[right]
    reasons = {_(other.name): _(MEANINGS[other.metric]) for other in cases}
    return Choose(
        title=title,
        text=_("{story} Which number should you look at first?").format(story=case.story),
        options=reasons | {_(case.name): f"{reasons[_(case.name)]} {case.why}"},
        answer="abcd"[right],
        tip=_("Which cases matter most here, and which kind of mistake?"),
        reread=reread(case.metric),
    )


def what_matters(right: int = 1) -> Choose:
    cases = [
        Case(
            "accuracy",
            N_("Accuracy"),
            _(
                "A machine sorts 2,000 socks into dark and light. Half of the socks are dark, and "
                "both kinds of mistake are equally bad."
            ),
            _("It suits classes of the same size, whose mistakes cost the same."),
        ),
        Case(
            "precision",
            N_("Precision"),
            _(
                "An app flags 5 films a week for you to watch. There are thousands of good films, "
                "so it does not matter if it misses some. But a bad film wastes your evening."
            ),
            _("Here, false alarms matter and misses do not."),
        ),
        Case(
            "recall",
            N_("Recall"),
            _(
                "A test flags bags of blood that may hold a virus, as 1 bag in 500 does. A bad bag "
                "that gets through harms a patient. A flagged bag is only tested again."
            ),
            _("Here, a miss is far worse than a false alarm."),
        ),
        Case(
            "f1",
            N_("F1"),
            _(
                "A lawyer's program flags useful letters. Only 200 of 90,000 letters are useful. "
                "She wants to find most of the useful letters. She also wants most of the flagged "
                "letters to be useful."
            ),
            _("Both mistakes matter here, and doing nothing would have a very high accuracy."),
        ),
    ]
    return which_metric(cases, right, _("What matters most?"))


def for_the_report(right: int = 0) -> Choose:
    cases = [
        Case(
            "ap",
            N_("Average precision"),
            _(
                "A model scores 50,000 pictures of the sky, and only 40 of them show a comet. You "
                "will check them, highest score first, and want most of those that you check to "
                "show a comet. You do not yet know where you will stop."
            ),
            _("With so few positives, ROC AUC can be high while the top is mostly false alarms."),
        ),
        Case(
            "auc",
            N_("ROC AUC"),
            _(
                "A model scores patients in two hospitals. In one, 30% are ill; in the other, "
                "only 2% are. No threshold is chosen yet. Ill people should get higher scores "
                "than healthy people. You ask whether the model does this equally well in both "
                "hospitals."
            ),
            _("So it can be compared between two places with different base rates."),
        ),
        Case(
            "specificity",
            N_("Specificity"),
            _(
                "A drug test with a fixed threshold flags runners. Of 800 runners, nearly all are "
                "honest. They want to know their chance of passing the test."
            ),
            _("The honest runners are the real negatives."),
        ),
        Case(
            "recall",
            N_("Recall"),
            _(
                "An alarm with a fixed threshold watches a forest that has about 12 fires a year. "
                "The people who live there want to know the chance that a fire sets it off."
            ),
            _("The fires are the real positives."),
        ),
    ]
    return which_metric(cases, right, _("One number for the report"))


LESSON = Lesson(
    name="review",
    title=N_("Review"),
    notebook="review.ipynb",
    exercises=[
        Exercise("review-1", weeds, draws.counts),
        Exercise("review-2", advert, draws.claimed_accuracy),
        Exercise("review-3", gate, draws.shoppers),
        Exercise("review-4", bank, draws.counts),
        Exercise("review-5", what_matters, draws.one_of_four),
        Exercise("review-6", apples, draws.scores_with_a_tie),
        Exercise("review-7", cats, draws.counts),
        Exercise("review-8", seller, draws.banknotes),
        Exercise("review-9", wrecks, draws.sunken_ships),
        Exercise("review-10", for_the_report, draws.one_of_four),
    ],
)
