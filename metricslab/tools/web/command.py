"""`metricslab site`."""

import re
from argparse import Namespace, _SubParsersAction
from pathlib import Path

from metricslab.tools.launcher import ORIGINALS


def add_commands(commands: _SubParsersAction) -> None:
    """Add `metricslab site` to the command line."""
    parser = commands.add_parser("site", help="write the lessons as web pages")
    parser.description = "Write the first page, and the notebooks that it links to, as web pages."
    add = parser.add_argument
    add("lessons", metavar="LESSONS", type=Path, nargs="?", help="your own folder of notebooks")
    add("--out", metavar="FOLDER", type=Path, required=True, help="where the pages go")
    add("--repo", metavar="OWNER/REPO", help="link to the notebooks on GitHub and on Binder")
    parser.set_defaults(run=run, lessons=ORIGINALS, repo="")


def run(arguments: Namespace) -> None:
    from metricslab.tools.web.build import HOW, build

    folder, out = (path.expanduser().resolve() for path in (arguments.lessons, arguments.out))
    if arguments.repo and not re.fullmatch(r"[\w-]+/[\w.-]+", arguments.repo):
        raise ValueError("Pass --repo as OWNER/REPO, the two names after github.com/.")
    clones = (path for path in [folder, *folder.parents] if (path / ".git").exists())
    top = folder.parent if folder == ORIGINALS else next(clones, folder)
    lessons = build(folder, out, arguments.repo, top)
    print(*(f"  {lesson.page}" for lesson in lessons), sep="\n")
    for lesson in lessons:
        for link in sorted(link for link in {*lesson.links} if not (lesson.folder / link).exists()):
            print(f"{lesson.path.relative_to(folder)} links to {link}, but there is no such file.")
    notebooks = {*folder.glob("*.ipynb"), *folder.glob("[!.]*/*.ipynb")}
    if left_out := sorted(notebooks - {lesson.path for lesson in lessons}):
        print(*(f"Left out {path.relative_to(folder)}" for path in left_out), sep="\n")
        print(f"A notebook that calls ml.worksheet is always left out. {HOW}")
    print(f"Wrote {len(lessons)} pages. Open {out / lessons[0].page}, or upload the whole folder.")
