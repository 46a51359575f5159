"""Which column has which job. Names decide, and no value is looked at."""

from typing import Any

from metricslab.language import _, listed
from metricslab.tools.files.names import JOBS, is_standard, job_of, plain
from metricslab.tools.files.question import Doubt

Columns = dict[str, list[Any]]  # from each job to its columns: only "score" can have several


def choose(headings: list[Any], named: Columns, outputs: list[str]) -> Columns:
    """The named columns, and the standard ones for the truth and for any of these `outputs`."""
    chosen = {job: [_find(name, headings) for name in names] for job, names in named.items()}
    taken = used(chosen)
    if len(set(taken)) < len(taken) or {"score", "confidence"} <= set(named):
        raise ValueError(_("Name each column once, and pass score= or confidence=, not both."))
    rest = {name: job_of(name) for name in headings if name not in taken}
    wanted = ["truth", *outputs]
    has_output = any(job != "truth" for job in named)
    if has_output:  # beside a named output, a score is never taken unasked
        wanted = [job for job in wanted if job != "score"]
    if "truth" in named and has_output:
        jobs = [job for job in wanted if job not in named]
    else:
        jobs = JOBS
        if unknown := [name for name in rest if not is_standard(name)]:
            message = _("These columns have no standard name: {columns}. Say which ones to use.")
            raise Doubt(message.format(columns=listed(unknown)))
    for job in jobs:
        found = chosen.get(job, [])[:1] + [name for name in rest if rest[name] == job]
        if len(found) > 1:
            message = _("The columns {columns} could each be meant for {job}=.")
            raise Doubt(message.format(columns=listed(found), job=job))
        if found and job in wanted:
            chosen.setdefault(job, found)
    if "truth" not in chosen or len(chosen) == 1:
        raise Doubt(_("Which columns hold the actual classes and the model's output?"))
    return chosen


def used(columns: Columns) -> list[Any]:
    return [name for names in columns.values() for name in names]


def _find(name: Any, headings: list[Any]) -> Any:
    found = [each for each in headings if str(each) == str(name)]
    found = found or [each for each in headings if plain(each) == plain(name)]
    if len(found) != 1:
        raise Doubt(_("There is no column {name!r}, or it is empty.").format(name=name))
    return found[0]
