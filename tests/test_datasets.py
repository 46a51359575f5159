import numpy as np
import pytest

from metricslab import PerClass, datasets


@pytest.mark.parametrize(
    ("name", "model", "cases", "positives", "figures"),
    [
        ("mammograms", "logistic", 11_183, 260, [0.984, 0.784, 0.404, 0.919, 0.615]),
        ("mammograms", "naive_bayes", 11_183, 260, [0.956, 0.305, 0.715, 0.918, 0.495]),
        ("mammograms", "forest", 11_183, 260, [0.988, 0.862, 0.554, 0.940, 0.743]),
        ("spam", "logistic", 4601, 1813, [0.924, 0.923, 0.882, 0.971, 0.949]),
        ("spam", "naive_bayes", 4601, 1813, [0.886, 0.888, 0.814, 0.953, 0.936]),
        ("tumours", "logistic", 569, 212, [0.891, 0.887, 0.811, 0.950, 0.937]),
    ],
)
def test_two_class_sets_give_the_figures_of_their_models(name, model, cases, positives, figures):
    s = getattr(datasets, name)(model)
    c = s.at(0.5)
    assert (c.total, c.positives) == (cases, positives)
    found = [c.accuracy, c.precision, c.recall, s.roc_auc, s.average_precision]
    assert [round(figure, 3) for figure in found] == figures


def test_a_lower_threshold_misses_fewer_tumours():
    c = datasets.tumours().at([0.5, 0.2])
    assert (c.fn.tolist(), c.fp.tolist()) == ([40, 11], [22, 78])


@pytest.mark.parametrize(
    ("model", "recalls"), [("logistic", [0.26, 0.89]), ("naive_bayes", [0.46, 0.78])]
)
def test_the_spam_curves_cross(model, recalls):
    roc = datasets.spam(model).roc_curve()
    assert [round(roc.y[roc.x <= fpr].max(), 2) for fpr in (0.005, 0.05)] == recalls


@pytest.mark.parametrize(
    ("model", "micro", "macro"), [("logistic", 0.960, 0.776), ("naive_bayes", 0.887, 0.565)]
)
def test_page_blocks(model, micro, macro):
    blocks = datasets.page_blocks(model)
    p = PerClass.from_labels(blocks.y_true, blocks.y_pred, blocks.classes)
    assert p.counts.positives.tolist() == [4913, 329, 115, 87, 28]
    assert (round(p.f1("micro"), 3), round(p.f1("macro"), 3)) == (micro, macro)


def test_the_labels_of_digits_derive_from_a_digit():
    digits = datasets.digits()
    assert digits.y_true.shape == digits.y_pred.shape == digits.y_score.shape == (1797, 3)
    possible = {(d % 2, d >= 5, d in (2, 3, 5, 7)) for d in range(10)}
    assert set(map(tuple, digits.y_true)) == possible


def test_each_email_of_the_inbox_has_its_subject_line():
    inbox = datasets.inbox()
    emails = list(zip(inbox.texts, inbox.y_true, inbox.y_score, strict=True))
    assert [email for email in emails if email[1] != (email[2] >= 0.5)] == [
        ("[SA] Job Update", True, 0.24),
        ("Computer File Protection", True, 0.4),
        ("Cd Rom 2000 How To Books", True, 0.46),
        ("Police pay damages to journalist", False, 0.55),
        ("Fly free", False, 0.84),
    ]


def test_the_files_are_small():
    assert 0 < sum(path.stat().st_size for path in datasets.FOLDER.glob("*.npz")) < 500_000


@pytest.mark.parametrize("model", ["forest", "truth"])
def test_an_unknown_model_gets_the_choices(model):
    with pytest.raises(ValueError, match="'logistic', 'naive_bayes'"):
        datasets.spam(model)


def test_the_lab_gets_words_that_tell_spam_from_good_email():
    X, y = datasets.spam_words()
    assert set(np.unique(X)) == {0, 1} and (len(X), y.sum()) == (4207, 1679)
    free, meeting = X[:, 15] == 1, X[:, 41] == 1
    assert y[meeting].mean() < 0.1 and y[free].mean() > 0.75


def test_the_words_can_head_their_columns():
    X, y = datasets.spam_words(as_frame=True)
    assert np.array_equal(X, datasets.spam_words()[0])
    assert {"3d", "000", "650", "hp", "!"} <= set(X.columns)
    assert y[X["george"] == 1].mean() < 0.02 and y[X["$"] == 1].mean() > 0.75
