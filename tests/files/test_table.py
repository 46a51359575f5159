import gzip
import subprocess
import sys
import zipfile

import pytest

from metricslab import read_labels, read_scores, read_table, report
from metricslab.tools.files import table

PLAIN = "truth,score / 1,0.9 / 0,0.25 / 1,0.125"
ROWS = [["truth", "score"], [1, 0.9], [0, 0.25], [1, 0.125]]


def assert_plain(scores):
    assert scores.y_true.tolist() == [True, False, True]
    assert scores.y_score.tolist() == [0.9, 0.25, 0.125]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        *(PLAIN.replace(",", separator) for separator in ["\t", ";", "|", "，", " ", ", ", " , "]),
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
        '"truth" "score" / "1" 1 0.9 / "2" 0 0.25 / "3" 1 0.125',
        '"truth","score" / "1",1,0.9 / "2",0,0.25 / "3",1,0.125',
        '"my / note",truth,score / a,1,0.9 / b,0,0.25 / c,1,0.125',
        "truth score / 1 1 0.9 / 2 0 0.25 / 3 1 0.125",
        "# truth score / 1 0.9 / 0 0.25 / 1 0.125",
        'text\ttruth\tscore / "I said\t1\t0.9 / so\t0\t0.25 / twice"\t1\t0.125',
        'truth,score,text / 1,0.9,"open / 0,0.25,b / 1,0.125,c',
        "x,x,truth,score / 1,1,1,0.9 / 1,1,0,0.25 / 1,1,1,0.125",
    ],
)
def test_layouts(saved, text):
    assert_plain(read_scores(saved(text), "truth", "score"))


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        *((e, ("垃圾邮件", "正常")) for e in ["utf-8", "utf-8-sig", "utf-16", "gbk"]),
        ("cp1252", ("bénin", "élevé")),
        ("utf-8", ("Soë Râdô", "x")),
    ],
)
def test_encodings(saved, encoding, labels):
    text = "truth,pred\n" + "{0},{0}\n{1},{0}\n{1},{1}\n".format(*labels) * 3
    result = read_labels(saved(text, encoding))
    assert set(result.classes) == set(labels)
    assert result.accuracy == 2 / 3


def test_encoding_is_judged_where_the_text_stops_being_ascii(saved):
    text = "truth,pred\n" + f"{'a' * 999},b\nb,b\n" * 1200 + "垃圾邮件,垃圾邮件\n正常,正常\n" * 5
    assert read_labels(saved(text, "gbk"))["正常"].tp == 5


def test_chinese_in_the_header_alone(saved):
    assert len(read_scores(saved("真实标签,概率 / " + "1,0.9 / 0,0.2 / " * 9000, "gbk"))) == 18_000


def test_classes_as_headings_are_not_taken_for_a_row(saved):
    path = saved("label,0,1 / 0,1,0 / 1,0,1 / 1,0.4,0.6")
    assert read_scores(path, "label", 1).y_score.tolist() == [0, 1, 0.6]


def test_a_row_of_y_and_n_is_not_taken_for_the_header(saved):
    assert read_table(saved("ill,guess / Y,Y / Y,N / N,N")).shape == (3, 2)


def test_named_columns_tell_the_header_from_a_title(saved):
    assert_plain(read_scores(saved("Model,forest / a,b / 1,0.9 / 0,0.25 / 1,0.125"), "a", "b"))


@pytest.mark.parametrize(
    ("text", "columns", "note"),
    [
        ("a;b / 1;0,5", {"a": [1], "b": [0.5]}, ""),
        ('a,b / 0.5,"0,5"', {"a": [0.5], "b": ["0,5"]}, ""),
        (",a,b / 0,x,z / 1,v,w", {"#1": [0, 1], "a": ["x", "v"], "b": ["z", "w"]}, ""),
        ("a;b / 1;0.5", {"a": [1], "b": [0.5]}, ""),
        ("1,0.9 / 0,0.2", {"#1": [1, 0], "#2": [0.9, 0.2]}, "no header"),
        ("My list / full name,ill / Ann Lee,1", {"full name": ["Ann Lee"], "ill": [1]}, "above"),
        ('a,b / 1,"x / y" / 2,z', {"a": [1, 2], "b": ["x\ny", "z"]}, "Line breaks"),
        ('a,b / 1,"x / 2,z', {"a": [1, 2], "b": ['"x', "z"]}, ""),
        ("y,pred / y,n / n,n", {"y": ["y", "n"], "pred": ["n", "n"]}, ""),
        ("y,pred / y,pred / n,n", {"y": ["n"], "pred": ["n"]}, "repeat the header"),
    ],
)
def test_a_table_and_its_note(saved, capsys, text, columns, note):
    assert read_table(saved(text)).to_dict("list") == columns
    notes = capsys.readouterr().err
    assert note in notes and bool(notes) == bool(note)


def test_gzip(saved):
    assert_plain(read_scores(saved(gzip.compress(saved(PLAIN).read_bytes()))))


@pytest.mark.parametrize(("encoding", "label"), [("shift_jis", "陽性"), ("cp949", "스팸")])
def test_the_encoding_is_said_and_can_be_given(saved, encoding, label):
    path = saved("truth,pred / " + f"{label},{label} / b,{label} / b,b / " * 100, encoding)
    assert "read as gb18030. If it looks wrong, pass encoding=" in repr(report(path))
    mended = report(path, encoding=encoding)
    assert label in mended.result.classes and f"read as {encoding}" in repr(mended)


def test_exact_cells_stay_text(saved):
    read = table.read_table(
        saved("Class 2 / id;name;n / 007;NA;1 / 12;;2"), str.islower, exact=True
    )
    assert read.frame.to_dict("index") == {
        3: {"id": "007", "name": "NA", "n": "1"},
        4: {"id": "12", "name": "", "n": "2"},
    }


def test_pandas_loads_only_when_a_table_is_read():
    code = "from metricslab import report; report([0, 1], [0.2, 0.7]); import sys; "
    subprocess.run([sys.executable, "-c", code + "assert 'pandas' not in sys.modules"], check=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("truth / 1 / 0", "model's output"),
        ("truth,score", "no rows"),
        ("cat,dog / cat,cat / dog,dog", "no header"),
        ("truth,score / 1,0.9 / 0,0,2", "line 3"),
        ("truth,score / 0,0,2 / 1,0.9", "more cells than the header"),
        ("id,score,truth / a,0,9,1 / b,0,25,0", "more cells than the header"),
        ("id,truth,score / 1,1,0.9 / 0,0.2 / 3,0,0.1", "in row 3"),
        ("Title /  / truth,score /  / " + "1,0.5 /  / " * 500 + "0,?", "row 1005"),
        ('truth,score,id / 1,0.9,"a / b" / 0,?,c', "row 3"),
        ('{"truth": 1, "score": 0.9} / {"truth": 0, "score": 0.2}', r"JSON\).\nSave the table"),
        ("truth,score / 1,0.9 / 0,0.\x002", "not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "not text"),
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
    assert (table.MOST_MB, table.MOST_WORKBOOK_MB, table.MOST_LINES) == (300, 200, 5_000_000)
    with pytest.raises(ValueError, match="5,000 columns"):
        read_scores(saved("truth,score" + ",x" * 5000))
    with pytest.raises(ValueError, match="100,000,000 cells"):
        read_scores(saved("truth,score" + ",x" * 4000 + "\n" * 30_000))
    monkeypatch.setattr(table, "MOST_MB", 1)
    large = b"truth,score\n" + b"1,0.5\n" * 200_000
    for content in (large, gzip.compress(large)):
        with pytest.raises(ValueError, match="over 1 MB"):
            read_scores(saved(content))
    monkeypatch.setattr(table, "MOST_LINES", 1000)
    for end in "\n", "\r":
        assert len(read_scores(saved(f"truth,score{end}" + f"1,0.2{end}" * 1000))) == 1000
        with pytest.raises(ValueError, match="1,000 lines"):
            read_scores(saved(f"truth,score{end}" + f"1,0.2{end}" * 1001))
    monkeypatch.setattr(table, "MOST_CELLS", 10)
    with pytest.raises(ValueError, match="10 cells"):
        read_scores(workbook(a=ROWS, b=[["x", "z"]] * 2))
    path = workbook(a=ROWS)
    unpacked = sum(part.file_size for part in zipfile.ZipFile(path).infolist())
    monkeypatch.setattr(table, "MOST_WORKBOOK_MB", (unpacked - 1) / 1e6)
    with pytest.raises(ValueError, match="MB"):
        read_scores(path)


def test_workbook_with_a_title_a_margin_and_other_sheets(workbook):
    rows = [["My model"], [], *([None, *row] for row in ROWS)]
    read = report(workbook(about=[["Made", "today"]], results=rows, empty=[]))
    assert_plain(read.result)
    assert "Only the sheet 'results' was read." in read.notes
    assert report(workbook(results=ROWS)).notes == []


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"train": ROWS, "test": ROWS}, "'test', 'train'"),
        ({"a": [[], *ROWS, ["#N/A", 0.5]]}, "row 6"),
        ({"a": [*ROWS, [1, "=B2/2"]]}, "'score' holds '' in row 5"),
        ({"a": [], "b": []}, "empty"),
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
