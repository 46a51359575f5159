"""The two rules on imports that import-linter's contracts, in pyproject.toml, cannot see."""

import re
from graphlib import TopologicalSorter

import grimp
import pytest

import metricslab as ml
from tests import notebooks


def test_no_circle_passes_through_a_packages_init():
    graph = grimp.build_graph("metricslab", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    del imports["metricslab"]  # the front door, whose names load on first use
    TopologicalSorter(imports).prepare()  # raises CycleError, which names the circle


@pytest.mark.parametrize(
    "lesson", [name for name in notebooks.LESSONS if re.search("0[0-6]_", name)]
)
def test_a_core_lesson_uses_none_of_the_tools(lesson):
    code = "\n".join(cell.source for cell in notebooks.cells(lesson) if cell.cell_type == "code")
    used = [getattr(ml, name) for name in re.findall(r"\bml\.(\w+)", code)]
    homes = [getattr(thing, "__module__", thing.__name__) for thing in used]
    assert homes and not [home for home in homes if home.startswith("metricslab.tools")]
    assert "from metricslab" not in code
