"""`metricslab grade` and `metricslab paper`."""

from argparse import Namespace, _SubParsersAction
from collections.abc import Collection, Mapping
from pathlib import Path

from metricslab import output
from metricslab.language import _, languages, speaking
from metricslab.tools.classroom import hand_ins, owners, pages, roster, spreadsheets, summary
from metricslab.tools.classroom.codes import ClassCode, printable, read_class_code
from metricslab.tools.classroom.grading import grade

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
    add("--mark-column", metavar="NAME", help="the gradebook's column for these marks")
    add("--assign", metavar="FILE=ID", action="append", default=[], help="credit a held file")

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
        add("--name-column", metavar="NAME", action="append", help="each column of its names")
        add("--encoding", help="the class list's encoding, such as gbk or cp1250")
        add("--lang", choices=languages(), default="en", help="the language to write in")
        add("--overwrite", action="store_true", help="keep earlier files as NAME-old-1, and go on")


def run(arguments: Namespace) -> None:
    with speaking(arguments.lang):
        lines = arguments.job(arguments, read_class_code(arguments.class_code))
    print("\n".join(map(printable, lines)))


def mark_class(arguments: Namespace, code: ClassCode) -> list[str]:
    out, class_list = arguments.out, arguments.roster
    to_import, to_open = (out.with_name(f"{out.stem}-gradebook.{kind}") for kind in ("csv", "xlsx"))
    if out.suffix.lower() != ".csv":
        raise ValueError(_("The marks are written as CSV. End {path} with .csv.").format(path=out))
    if class_list and class_list.resolve() in map(Path.resolve, (out, to_import, to_open)):
        raise ValueError(_("The marks would replace the class list. Choose another --out."))
    files = hand_ins.files(arguments.source, skip=[out, class_list or out])
    if not (rows := [grade(file, code) for file in files]):
        message = _("{path} is empty. Pass the folder or zip of the hand-ins.")
        raise ValueError(message.format(path=arguments.source))

    owners.assign(rows, arguments.assign)
    listed = _roster(arguments, [row.owner for row in rows if row.marks]) if class_list else None
    students = listed.students if listed else []
    owners.settle(rows, code, students)
    rows += owners.absent(rows, students)

    heading = arguments.mark_column or f"metricslab {code}"
    if listed:
        heading = listed.mark_column(heading)
    table = spreadsheets.gradebook(owners.counted_by_id(rows), listed, heading)
    marks = {
        out: spreadsheets.details(rows, code),
        to_import: spreadsheets.as_csv(table),
        to_open: spreadsheets.as_workbook(table),
    }
    feedback = pages.feedback(rows, code, arguments.feedback) if arguments.feedback else {}
    kept = _write({**marks, **feedback}, arguments.overwrite)
    line = _("To import: {path}, with the marks under “{column}”.")
    return [
        *(listed.notes if listed else []),
        *summary.lines(rows, code),
        *([] if listed else summary.namesakes(rows)),
        "",
        _wrote(*marks, arguments.feedback),
        *kept,
        line.format(path=to_import, column=heading),
    ]


def print_papers(arguments: Namespace, code: ClassCode) -> list[str]:
    if arguments.roster:
        listed = _roster(arguments, typed=())
        students, notes = [student for student in listed.students if student.id], [*listed.notes]
        note = _("{name} has no ID, and so no paper.")
        notes += [note.format(name=student.name) for student in listed.students if not student.id]
    else:
        numbers = range(1, min(arguments.copies, MOST_PAPERS + 1) + 1)
        students, notes = [roster.Student(f"P{n}") for n in numbers], []
    if not 0 < len(students) <= MOST_PAPERS:
        raise ValueError(_("Ask for 1 to {n:,} papers at a time.").format(n=MOST_PAPERS))
    files = pages.papers_and_key(students, code, arguments.out)
    kept = _write(files, arguments.overwrite)
    return [*notes, _wrote(*files), *kept]


def _roster(arguments: Namespace, typed: Collection[str]) -> roster.Roster:
    columns = arguments.id_column, arguments.name_column
    return roster.read(arguments.roster, *columns, arguments.encoding, typed)


def _write(files: Mapping[Path, bytes | None], overwrite: bool) -> list[str]:
    kept = output.write(files, overwrite, keep_earlier=True)
    line = _("Earlier files kept: {n}, such as {path}.")
    return [line.format(n=len(kept), path=kept[0])] if kept else []


def _wrote(*paths: Path | None) -> str:
    return _("Wrote {paths}").format(paths=", ".join(str(path) for path in paths if path))
