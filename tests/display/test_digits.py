import math

import pytest

from metricslab.display.digits import number, percent, result
from metricslab.plot.text import short_scores


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (9 / 16, "0.563"),
        (1 / 16, "0.063"),
        (-9 / 16, "-0.563"),
        (0.1235, "0.124"),  # stored a little below the half
        (0.7 * 0.75 + 0.3 * 0.125, "0.563"),
        (0.56249, "0.562"),
        (1, "1.000"),
        (0.9995, "0.9995"),
        (0.00004, "0.00004"),
        (math.nan, "undefined"),
    ],
)
def test_a_half_rounds_up_and_a_near_miss_is_not_0_or_1(value, written):
    assert number(value) == written


def test_percentages_and_scores_round_in_the_same_way():
    assert [percent(share) for share in (9 / 16, 1, 0.00004)] == ["56.3%", "100.0%", "0.004%"]
    assert short_scores([0.125, 0.625]) == ["0.13", "0.63"]


def test_a_whole_result_is_written_as_it_is():
    assert [result(value) for value in (1355, 10330.0, 9 / 16)] == ["1355", "10330", "0.563"]
