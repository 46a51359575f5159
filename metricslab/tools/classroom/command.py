"""`metricslab grade` and `metricslab paper`."""

import sys
from argparse import Namespace, _SubParsersAction
from collections import Counter
from pathlib import Path

from metricslab import output
from metricslab.language import _, languages, speaking
from metricslab.tools.classroom import hand_ins, pages, roster, spreadsheets, summary
from metricslab.tools.classroom.codes import ClassCode, printable, read_class_code
from metricslab.tools.classroom.grading import Row, by_id, grade

MOST_PAPERS = 2000


def add_commands(commands: _SubParsersAction) -> None:
    """Add both to the command line."""
    marking = commands.add_parser("grade", help="mark the worksheets of a class")
    marking.set_defaults(run=run, job=mark_class)
    marking.description = "Mark the answers that a class handed in. Runs no student code."
    add = marking.add_argument
    add("source", metavar="FOLDER_OR_ZIP", type=Path, help="the hand-ins, nested in any way")
    add("--out", metavar="FILE", type=Path, default="grades.csv", help="default: grades.csv")
    add("--feedback", metavar="FOLDER", type=Path, help="also write a page for each student here")

    printing = commands.add_parser("paper", help="write worksheets to print, and their key")
    printing.set_defaults(run=run, job=print_papers)
    printing.add_argument("--out", metavar="FOLDER", type=Path, required=True)
    who = printing.add_mutually_exclusive_group(required=True)
    who.add_argument("--copies", metavar="N", type=int, help="papers with the IDs P1, P2, …")

    for parser, group in [(marking, marking), (printing, who)]:
        group.add_argument("--roster", metavar="FILE", type=Path, help="a class list: CSV or xlsx")
        add = parser.add_argument
        add("--class-code", metavar="CODE", required=True, help="as students type it: maple@1-4")
        add("--id-column", metavar="NAME", help="the class list's column of IDs")
        add("--encoding", help="the class list's encoding, such as gbk or cp1250")
        add("--lang", choices=languages(), default="en", help="the language to write in")
        add("--overwrite", action="store_true", help="replace files that are already there")


def run(arguments: Namespace) -> None:
    with speaking(arguments.lang):
        lines = arguments.job(arguments, read_class_code(arguments.class_code))
        text = "\n".join(map(printable, lines))
    try:
        print(text)
    except UnicodeEncodeError:  # the files are written, so a narrow console must not fail the run
        sys.stdout.buffer.write(f"{text}\n".encode())


def mark_class(arguments: Namespace, code: ClassCode) -> list[str]:
    out, class_list = arguments.out, arguments.roster
    to_import, to_open = (out.with_name(f"{out.stem}-gradebook.{kind}") for kind in ("csv", "xlsx"))
    if out.suffix.lower() != ".csv":
        raise ValueError(_("The marks are written as CSV. End {path} with .csv.").format(path=out))
    if class_list and class_list.resolve() in map(Path.resolve, (out, to_import, to_open)):
        raise ValueError(_("The marks would replace the class list. Choose another --out."))
    rows = grade(hand_ins.files(arguments.source, skip=[out, class_list or out]), code)
    if not rows:
        message = _("{path} is empty. Pass the folder or zip of the hand-ins.")
        raise ValueError(message.format(path=arguments.source))
    if out.exists():
        _check_code(rows, code)
    listed = roster.Roster([_("ID"), _("Name")], _("ID"), [_("Name")])
    if class_list:
        listed = roster.read(class_list, arguments.id_column, arguments.encoding, by_id(rows))
        rows += roster.compare(rows, listed)
    table = spreadsheets.gradebook(rows, code, listed)
    files = {to_import: spreadsheets.as_csv(table), to_open: spreadsheets.as_workbook(table)}
    feedback = pages.feedback(rows, code, arguments.feedback) if arguments.feedback else {}
    output.write({out: spreadsheets.details(rows, code), **files, **feedback}, arguments.overwrite)
    return [*listed.notes, *summary.lines(rows, code), "", _wrote(out, *files, arguments.feedback)]


def _check_code(rows: list[Row], code: ClassCode) -> None:
    """A mistyped code, or the wrong folder, must not replace marks with blanks."""
    codes = Counter(row.newest.class_code for row in rows if row.newest)
    ours = sum(bool(row.marks) for row in rows)
    if not ours or codes[str(code)] < max(codes.values()):
        message = _(
            "Only {n} of the files can be marked under {code}, so the old marks were kept. Check "
            "the class code, or choose another --out. The codes in the files: {codes}"
        )
        found = ", ".join(f"{printable(name)} ({n})" for name, n in codes.most_common(3)) or "—"
        raise ValueError(message.format(n=ours, code=code, codes=found))


def print_papers(arguments: Namespace, code: ClassCode) -> list[str]:
    if arguments.roster:
        listed = roster.read(arguments.roster, arguments.id_column, arguments.encoding, typed=())
        students, notes = [student for student in listed.students if student.id], [*listed.notes]
        note = _("{name} has no ID, and so no paper.")
        notes += [note.format(name=student.name) for student in listed.students if not student.id]
    else:
        numbers = range(1, min(arguments.copies, MOST_PAPERS + 1) + 1)
        students, notes = [roster.Student(f"P{n}") for n in numbers], []
    if not 0 < len(students) <= MOST_PAPERS:
        raise ValueError(_("Ask for 1 to {n:,} papers at a time.").format(n=MOST_PAPERS))
    files = pages.papers_and_key(students, code, arguments.out)
    output.write(files, arguments.overwrite)
    return [*notes, _wrote(*files)]


def _wrote(*paths: Path | None) -> str:
    return _("Wrote {paths}").format(paths=", ".join(str(path) for path in paths if path))
