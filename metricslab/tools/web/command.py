"""`metricslab site`."""

from argparse import Namespace, _SubParsersAction
from pathlib import Path

from metricslab.tools.launcher import FIRST, ORIGINALS


def add_commands(commands: _SubParsersAction) -> None:
    """Add `metricslab site` to the command line."""
    parser = commands.add_parser("site", help="write the lessons as web pages")
    parser.description = "Run the lessons, and write them as web pages that need no Python."
    add = parser.add_argument
    add("lessons", metavar="LESSONS", type=Path, nargs="?", help="your own folder of notebooks")
    add("--out", metavar="FOLDER", type=Path, required=True, help="where the pages go")
    parser.set_defaults(run=run, lessons=ORIGINALS)


def run(arguments: Namespace) -> None:
    from metricslab.tools.web.build import build

    folder, out = (path.expanduser().resolve() for path in (arguments.lessons, arguments.out))
    lessons = build(folder, out, FIRST)
    print(*(f"  {lesson.page}" for lesson in lessons), sep="\n")
    print(f"Wrote {len(lessons)} pages. Open {out / lessons[0].page}, or upload the whole folder.")
