"""Each exercise's last answer and verdict, kept beside the lessons."""

import inspect
from contextlib import suppress

from metricslab.exercises.store import Store, now
from metricslab.language import _

# "numbers" counts presses of Try another. "done" stays "yes" once any answer has been right.
store = Store("progress", ["answer", "state", "numbers", "done", "time"])


def last(key: str) -> dict[str, str]:
    """What is saved for this exercise. Empty if it has had no answer."""
    return store.read().get(key, {})


def keep(key: str, answer: object, state: str, numbers: int = 0) -> None:
    if callable(answer):
        with suppress(OSError, TypeError):  # not every function has its source to hand
            answer = inspect.getsource(answer)
    entry = {
        "answer": str(answer)[:4000],
        "state": state,
        "numbers": str(numbers),
        "done": "yes" if state == "right" else last(key).get("done", ""),
        "time": now(),
    }
    store.update({key: entry})


def bring_back(content: bytes) -> int:
    """Add a downloaded file: the later answer counts, and nothing done is undone. Say how many."""
    brought, here = store.parse(content), store.read()
    if brought is None:
        raise ValueError(_("That is not a progress file. Choose metricslab-progress.json."))
    for key in brought.keys() & here.keys():
        later = max(here[key], brought[key], key=lambda entry: entry["time"])
        brought[key] = later | {"done": here[key]["done"] or brought[key]["done"]}
    store.update(brought)
    return len(brought)
