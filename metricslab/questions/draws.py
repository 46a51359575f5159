"""The numbers that exercises draw. Each function gives arguments for an exercise's function.

The worksheet's old hand-ins are marked with these, so none may change what it gives.
"""

from metricslab.exercises.draws import Dice, Numbers
from metricslab.exercises.steps import ranked


def counts(roll: Dice) -> Numbers:
    return {"tp": roll(12, 60), "fp": roll(3, 40), "fn": roll(3, 40), "tn": roll(45, 160)}


def costs(roll: Dice) -> Numbers:
    return {"alarm": roll(2, 9), "miss": roll(12, 60)}


def counts_and_costs(roll: Dice) -> Numbers:
    return counts(roll) | costs(roll)


def low_auc(roll: Dice) -> Numbers:
    return {"percent": roll(3, 35)}


def rare(roll: Dice) -> Numbers:
    return {"positives": roll(16, 90), "total": 10 * roll(25, 60)}


def class_sizes(roll: Dice) -> Numbers:
    return {"positives": 5 * roll(12, 50), "negatives": 10 * roll(40, 120)}


def travellers(roll: Dice) -> Numbers:
    total, positives = 500 * roll(3, 8), roll(20, 45)
    tp, fp = positives - roll(2, 6), roll(50, 160)
    return {"total": total, "positives": positives, "tp": tp, "fp": fp}


def banknotes(roll: Dice) -> Numbers:
    rates = {"tpr": 5 * roll(14, 19), "fpr": roll(3, 9)}
    return rates | {"positives": 20 * roll(2, 6), "negatives": 500 * roll(8, 18)}


def scores_with_a_tie(roll: Dice) -> Numbers:
    tie, *others = roll.shuffled(range(1, 20))[: roll(7, 9)]
    positives, negatives = (
        [step / 20 for step in sorted([tie, *side], reverse=True)]
        for side in sorted([others[:3], others[3:]], key=lambda side: -sum(side) / len(side))
    )
    return {"positives": positives, "negatives": negatives}


def ranked_list(roll: Dice) -> Numbers:
    length = roll(8, 10)
    return {"places": sorted(roll.shuffled(range(1, length))[: roll(3, 4)]), "length": length}


def animals(roll: Dice) -> Numbers:
    deer = [roll(40, 70), roll(2, 9), roll(1, 5)]
    foxes = [roll(3, 9), roll(12, 28), roll(1, 6)]
    return {"counts": [deer, foxes, [roll(1, 4), roll(2, 6), roll(2, 6)]]}


def short_ranking(roll: Dice) -> Numbers:
    """Better than guessing, but not perfect. Halves and quarters lie on the picture's grid."""
    steps = ""
    while not steps or not 0.5 < ranked(steps).roc_auc < 1:
        steps = "".join(roll.shuffled("UURR" + "UR"[roll(0, 1)] * 2))
    scores = sorted(roll.shuffled(range(1, 20))[:6], reverse=True)
    return {"steps": steps, "scores": [step / 20 for step in scores]}


def crossing_curves(roll: Dice) -> Numbers:
    height, limit, early = 5 * roll(11, 14), roll(1, 2) / 4, "AB"[roll(0, 1)]
    return {"height": height, "limit": limit, "early": early, "top": 5 * roll(17, 19)}


def frauds(roll: Dice) -> Numbers:
    """With 50 positives, recall is exact to two decimals."""
    tp, fp = roll(27, 46), roll(3, 40)
    return {"tp": tp, "fp": fp, "fn": 50 - tp, "tn": 100 * roll(2, 5) - fp}


def claimed_accuracy(roll: Dice) -> Numbers:
    """A little above or below what doing nothing scores."""
    ill = roll(3, 14)
    return {"ill": ill, "claimed": 100 - ill + roll.shuffled([-4, -3, 1, 2])[0]}


def shoppers(roll: Dice) -> Numbers:
    return {"thieves": 8 * roll(2, 7), "honest": 100 * roll(2, 9), "fpr": roll(1, 2) / 4}


def sunken_ships(roll: Dice) -> Numbers:
    """More ships are found than the dives that are asked about."""
    return {"ships": 120 * roll(2, 6), "recall": roll(2, 3) / 4, "dives": 20 * roll(1, 5)}


def old_and_new_photographs(roll: Dice) -> Numbers:
    return {"seen": 100 * roll(3, 9), "unseen": 50 * roll(1, 3), "percent": 2 * roll(30, 44)}


def one_of_four(roll: Dice) -> Numbers:
    return {"right": roll(0, 3)}
