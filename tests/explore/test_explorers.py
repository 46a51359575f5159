import html
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import metricslab as ml
from metricslab.explore.live import Live
from metricslab.explore.thresholds import SENTENCES
from tests import notebooks

pytestmark = pytest.mark.filterwarnings("error")

RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.random(300) < 0.3
NOISE = RANDOM.normal(size=300) + TRUTH
AWKWARD = {
    "logits": ml.Scores(TRUTH, 40 * NOISE),
    "tiny": ml.Scores(TRUTH, 1e-13 * NOISE),
    "far from zero": ml.Scores(TRUTH, 1e9 + NOISE),
    "half precision": ml.Scores(TRUTH, NOISE.astype(np.float16)),
    "huge whole numbers": ml.Scores(TRUTH, 2**60 + (100 * NOISE).astype(np.int64)),
    "labels as scores": ml.Scores(TRUTH, NOISE > 0.5),
    "all tied": ml.Scores(TRUTH, np.ones(300)),
    "two cases": ml.Scores([0, 1], [0.2, 0.7]),
    "perfect": ml.Scores(TRUTH, NOISE + 100 * TRUTH),
    "odd names": ml.Scores(np.where(TRUTH, "<b>$5$ 猫\x07", "x" * 500), NOISE, "<b>$5$ 猫\x07"),
}


def sweep(explorer):
    """Move each real control through its range, and return every frame that it shows."""
    live, frames = Live(explorer.layers(), explorer.sliders), []
    for control, stack in zip(live.controls, live.stacks, strict=True):
        for index in range(len(control.options)):
            control.index = index
            frames.append(stack.children[index].value)
    live.close()
    for frame in frames:
        picture, sentence = ElementTree.fromstring(f"<frame>{frame}</frame>")
        assert len(picture) and sentence.text
        assert not re.search(r"\bnan\b|\binf\b", " ".join(e.get("d", "") for e in picture))
        assert not re.search(r"\bnan\b|[{}]", "".join(picture.itertext()) + sentence.text)
    return frames


def sentence(explorer, *values):
    return explorer.layers().moving(*values)[1]


@pytest.mark.parametrize("name", notebooks.LESSONS)
def test_every_control_of_every_lesson_goes_through_its_range(name):
    explorers = notebooks.explorers(name)
    assert (2 if re.search("0[1-8]_", name) else 1) <= len(explorers) <= 3
    with notebooks.language_of(name):
        for explorer in explorers.values():
            frames = sweep(explorer)
            assert len(set(frames)) >= max(len(slider.stops) for slider in explorer.sliders)


@pytest.mark.parametrize("kind", AWKWARD)
def test_explorers_take_a_learners_own_scores(kind):
    scores = AWKWARD[kind]
    for show in ["recall", "tradeoff", "roc", "curves"]:
        assert sweep(ml.explore.threshold(scores, show))
    for make in [ml.explore.sweep, ml.explore.beta, ml.explore.cost, ml.explore.rarity]:
        assert sweep(make(scores))


@pytest.mark.parametrize("show", SENTENCES)
@pytest.mark.parametrize("truth", [0, 1])
def test_one_class_gives_undefined_and_no_crash(show, truth):
    assert sweep(ml.explore.threshold(ml.Scores([truth] * 3, [0.1, 0.5, 0.8]), show))


def test_explorers_take_a_learners_own_counts_and_classes():
    c = ml.Confusion(tp=1, fp=0, fn=12_345, tn=987_654)
    p = ml.PerClass.from_labels([0, 1, 2, 2], [0, 0, 2, 2])
    for explorer in [
        ml.explore.base_rate(c, "precision"),
        ml.explore.sample_size(c, "precision"),
        ml.explore.counts(c),
        ml.explore.rare_class(p, 1),
        ml.explore.one_class([0, 1, 2], [0, 0, 2], np.eye(3), [0, 1, 2]),
    ]:
        assert sweep(explorer)


def test_with_several_sliders_no_stack_ever_holds_an_old_picture():
    explorer = ml.explore.counts(ml.Confusion(tp=25, fp=5, fn=10, tn=70))
    layers, random = explorer.layers(), np.random.default_rng(0)
    live = Live(layers, explorer.sliders)
    for move in range(30):
        live.controls[random.integers(4)].index = int(random.integers(20))
        if move % 6 == 0:
            live.draw_ahead()
            assert all(len(set(stack.children)) == len(stack.children) for stack in live.stacks)
        wanted = layers.frame(*(control.value for control in live.controls))
        for control, stack in zip(live.controls, live.stacks, strict=True):
            assert stack.children[control.index].value == wanted


def test_sentences_hold_the_right_numbers():
    inbox = ml.datasets.inbox()
    assert "flags 7 and is right about 5" in sentence(ml.explore.threshold(inbox, "precision"), 0.5)
    assert "undefined, as nothing is" in sentence(ml.explore.threshold(inbox, "precision"), 1)
    assert "83.5 of 96" in sentence(ml.explore.sweep(inbox), 0.02)
    assert "F1 0.769" in sentence(ml.explore.counts(inbox.at(0.5)), 70, 5, 10, 25)
    assert "harmonic mean is 0.180" in sentence(ml.explore.means(0.9), 10)
    test = ml.Confusion(tp=90, fn=10, fp=9, tn=91)
    assert "flags 9 who are ill and 89" in sentence(ml.explore.base_rate(test, "precision"), 10)


def test_a_threshold_that_a_sentence_names_gives_the_counts_that_it_names():
    scores = ml.datasets.mammograms("naive_bayes")  # its best thresholds crowd below 1
    explorer = ml.explore.cost(scores)
    for miss in explorer.sliders[0].stops:
        found = re.search(
            r"is (\S+): false alarms ([\d,]+), misses (\d+)", sentence(explorer, miss)
        )
        c = scores.at(float(found[1]))
        assert (f"{c.fp:,}", str(c.fn)) == (found[2], found[3])


def test_thinning_for_drawing_changes_no_number():
    truth = RANDOM.random(100_000) < 0.1
    score = RANDOM.random(100_000) + 0.3 * truth
    explorer = ml.explore.threshold(ml.Scores(truth, score), "recall")
    for t in explorer.sliders[0].stops[::5]:
        assert f"finds {np.sum(truth & (score >= t)):,} of" in sentence(explorer, t)
    assert len(explorer.layers().whole(0.5)) < 60_000


def test_a_learners_labels_stay_text():
    explorer = ml.explore.threshold(AWKWARD["odd names"])
    layers = explorer.layers()
    still = ElementTree.fromstring(layers.picture.svg.document(layers.still))
    assert "<b>$5$ 猫 " in still.itertext()
    p = ml.PerClass.from_labels(["<i>", "b"], ["<i>", "b"])
    assert html.escape("“<i>”") in ml.explore.rare_class(p, "<i>").layers().frame(1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: ml.explore.threshold([0.1, 0.9]), r"got a list.*ml\.Scores"),
        (lambda s: ml.explore.threshold(s, show="recal"), "Pass one of .*'recall'"),
        (lambda s: ml.explore.threshold(s, start="half"), "Pass a number"),
        (lambda s: ml.explore.base_rate(s), r"scores\.at\(0\.5\)"),
        (lambda s: ml.explore.means(90), "from 0.01 to 1"),
        (lambda s: ml.explore.cost(ml.Scores([0, 0], [1, 2])), "all of one class"),
        (lambda s: ml.explore.rare_class(ml.PerClass.from_labels(*[range(13)] * 2), 0), "12 do"),
    ],
)
def test_bad_input_is_refused_before_anything_is_drawn(call, message):
    with pytest.raises(ValueError, match=message):
        call(ml.datasets.inbox())


def test_importing_loads_numpy_alone_and_drawing_changes_no_global_state():
    code = """if True:
        import sys, metricslab as ml
        ml.datasets.spam().roc_auc
        assert not {"matplotlib", "ipywidgets", "IPython", "sklearn"} & set(sys.modules)
        import matplotlib
        from metricslab.explore.live import Live
        before = repr(dict.items(matplotlib.rcParams))
        explorer = ml.explore.threshold(ml.datasets.spam())
        Live(explorer.layers(), explorer.sliders)
        assert before == repr(dict.items(matplotlib.rcParams))
        assert "matplotlib.pyplot" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", code], check=True)
