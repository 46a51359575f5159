import pytest

from metricslab.tools.classroom import paper
from metricslab.tools.classroom.codes import read_class_code
from tests.classroom.students import right_answers


def test_case_spaces_and_width_do_not_matter_but_code_and_id_do():
    usual = right_answers("maple", "s01")
    assert right_answers(" MA PLE@01-06", "Ｓ０1\u200b ") == usual
    assert right_answers("oak", "s01") != usual != right_answers("maple", "s1")


@pytest.mark.parametrize(
    ("code", "lessons"),
    [("7b", {1, 2, 3, 4, 5, 6}), ("7b@1-4", {1, 2, 3, 4}), ("七班＠２，５－７", {2, 5, 6, 7})],
)
def test_the_class_code_chooses_the_lessons(code, lessons):
    topics = paper.topics(read_class_code(code))
    assert len(topics) == 10 and {paper.TOPICS[topic] for topic in topics} == lessons
    assert read_class_code(str(read_class_code(code))) == read_class_code(code)


@pytest.mark.parametrize("code", ["", "@1", "a@", "a@0", "a@10", "a@4-1", "a@1,,2", "a@b.org"])
def test_a_bad_class_code_is_refused(code):
    with pytest.raises(ValueError, match="maple@1-4"):
        read_class_code(code)
