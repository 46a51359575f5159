import gzip
import zipfile

import pytest

from metricslab.files import read_labels, read_predictions, read_scores, table

PLAIN = "truth,score / 1,0.9 / 0,0.25 / 1,0.125"
ROWS = [["truth", "score"], [1, 0.9], [0, 0.25], [1, 0.125]]


def assert_plain(scores):
    assert scores.y_true.tolist() == [True, False, True]
    assert scores.y_score.tolist() == [0.9, 0.25, 0.125]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        *(PLAIN.replace(",", separator) for separator in ["\t", ";", "|", " ", ", ", " , "]),
        *(PLAIN.replace(" / ", end) for end in ["\r\n", "\r", "\n\n", "\n,\n", "\n  \n"]),
        "truth;score / 1;0,9 / 0;0,25 / 1;0,125",
        'truth,score / 1,"0,9" / 0,"0,25" / 1,"0,125"',
        "sep=; / truth;score / 1;0,9 / 0;0,25 / 1;0,125",
        "Results, spring / Model, forest / truth;score / 1;0,9 / 0;0,25 / 1;0,125",
        "True label and score / Target,churn /  / " + PLAIN,
        ",truth,score / 0,1,0.9 / 1,0,0.25 / 2,1,0.125",
        "truth,score / 1,0.9, / 0,0.25, / 1,0.125,",
        "truth,score, / 1,0.9 / 0,0.25 / 1,0.125",
        'text,truth,score / "a;b, / c",1,0.9 / "say ""hi""",0,0.25 / ,1,0.125',
        "x,x,truth,score / 1,1,1,0.9 / 1,1,0,0.25 / 1,1,1,0.125",
    ],
)
def test_layouts(saved, text):
    assert_plain(read_scores(saved(text)))


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        *((e, ("垃圾邮件", "正常")) for e in ["utf-8", "utf-8-sig", "utf-16", "gbk"]),
        ("cp1252", ("bénin", "élevé")),
        ("utf-8", ("Soë Râdô", "x")),
    ],
)
@pytest.mark.parametrize("block", [40, table.BLOCK])
def test_encodings(saved, monkeypatch, encoding, labels, block):
    monkeypatch.setattr(table, "BLOCK", block)
    text = "truth,pred\n" + "{0},{0}\n{1},{0}\n{1},{1}\n".format(*labels) * 3
    result = read_labels(saved(text, encoding))
    assert set(result.classes) == set(labels)
    assert result.accuracy == 2 / 3


def test_encoding_is_judged_where_the_text_stops_being_ascii(saved):
    text = "truth,pred\n" + f"{'a' * 999},b\nb,b\n" * 1200 + "垃圾邮件,垃圾邮件\n正常,正常\n" * 5
    assert read_labels(saved(text, "gbk"))["正常"].tp == 5


def test_gzip(saved):
    assert_plain(read_scores(saved(gzip.compress(saved(PLAIN).read_bytes()))))


def test_what_was_skipped_is_noted(saved):
    read = read_predictions(saved("My model / truth,score / 1,0.9 /  / , / 0,0.2 /  / "))
    assert read.rows == 2
    assert read.notes == (
        "The text above the header in row 2 was skipped.",
        "2 blank rows were skipped.",
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("truth / 1 / 0", "one column"),
        ("truth,score", "no rows"),
        ("1,0.9 / 0,0.2", "Row 1 holds values"),
        ("cat,dog / cat,cat / dog,dog", "Row 1 holds values"),
        ("truth,score / 1,0.9 / 0,0,2", "Row 3 does not fit"),
        ("id,truth,score / 1,1,0.9 / 0,0.2", "Row 3 does not fit"),
        ('truth,score,text / 1,0.9,"open / 0,0.2,shut', "Row 2 cannot be split"),
        ("id,truth,score / a,1,0.9 / b,0,0.2 / Total:,1,1.1", "Row 4 of column 'id'.*total"),
        ("Title /  / truth,score /  / " + "1,0.5 /  / " * 500 + "0,?", "Row 1005 of"),
        ('truth,score,text / 1,0.9,"a / b" / 0,?,c', "Row 3 of"),
        ("truth,score / 1,0.9 / 0,0.\x002", "not in a form"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "not in a form"),
        (b"PK\3\4 cut short", "cannot be read"),
        (gzip.compress(b"truth,score\n1,0.9\n", mtime=0)[:-9], "cannot be read"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_refusals(saved, content, message):
    with pytest.raises(ValueError, match=message):
        read_scores(saved(content))


def test_a_missing_file_says_where_it_was_sought(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=f"'gone.csv' in .*{tmp_path.name}"):
        read_scores("gone.csv")


def test_only_a_local_path_is_taken(saved):
    for path in [saved(PLAIN).as_uri(), None, 0, [1, 0]]:
        with pytest.raises(ValueError, match="file on this computer"):
            read_scores(path)


def test_limits(saved, workbook, monkeypatch):
    with pytest.raises(ValueError, match="5,000 columns"):
        read_scores(saved("truth,score" + ",x" * 5000))
    with pytest.raises(ValueError, match="1 MB a line"):
        read_scores(saved("," * 3_000_000))
    monkeypatch.setattr(table, "MOST_MB", 1)
    large = b"truth,score\n" + b"1,0.5\n" * 200_000
    for content in (large, gzip.compress(large)):
        with pytest.raises(ValueError, match="over 1 MB"):
            read_scores(saved(content))
    monkeypatch.setattr(table, "MOST_LINES", 1000)
    with pytest.raises(ValueError, match="1,000 lines"):
        read_scores(saved(large[:12_000]))
    monkeypatch.setattr(table, "MOST_WORKBOOK_MB", 0.05)
    with pytest.raises(ValueError, match="MB of data"):
        read_scores(workbook(a=ROWS * 300))


def test_workbook_with_a_title_a_margin_and_other_sheets(workbook):
    rows = [["My model"], [], *([None, *row] for row in ROWS)]
    read = read_predictions(workbook(about=[["Made", "today"]], results=rows, empty=[]))
    assert_plain(read.result)
    assert "Only the sheet 'results' was read." in read.notes


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"train": ROWS, "test": ROWS}, "'test', 'train'"),
        ({"a": [[], *ROWS, ["#N/A", "#N/A"]]}, "Row 6 of column 'truth' holds '#N/A'"),
        ({"a": [*ROWS, [1, "=B2/2"]]}, "Row 5 of column 'score'"),
        ({"a": []}, "empty"),
    ],
)
def test_workbook_refusals(workbook, sheets, message):
    with pytest.raises(ValueError, match=message):
        read_scores(workbook(**sheets))


def test_a_workbook_that_understates_its_size_loses_no_row(workbook, tmp_path):
    with zipfile.ZipFile(workbook(a=ROWS)) as old, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as new:
        assert b"A1:B4" in old.read("xl/worksheets/sheet1.xml")
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"A1:B4", b"A1:B2"))
    assert_plain(read_scores(tmp_path / "b.xlsx"))
