import pytest

from metricslab.display.advice import unreadable


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("x = 2TP/(2TP+FP+FN)", "To multiply"),
        ("x = tp / (tp + fp", "bracket"),
        ("x = tp + fp)", "bracket"),
        ("x = 'recall", "quote"),
        ("def f(tp)\n    pass", "must end with `:`"),
        ("def f(tp):\n    if tp:\n    pass", "four more"),
        ("def f(tp):\n    x = tp\nreturn x", "inside your function"),
        ("x = （1)", "Type `(`"),
        ("f(threshold=0,5)", None),
        ("x = tp 、 (tp + fp)", None),
        ("y——true", None),
        ("x = beta²", None),
    ],
)
def test_a_cause_is_named_only_where_it_is_true(code, cause):
    with pytest.raises(SyntaxError) as caught:
        compile(code, "cell", "exec")
    where, *causes = unreadable(caught.value)
    assert "cannot read" in where
    assert [cause in line for line in causes] == ([True] if cause else [])
