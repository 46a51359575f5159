"""Everything that a user waits for, beside its peer from the same run.

python -m tests.benchmarks [--quick] [browser] [files] [grading] [metrics]
"""

import sys
from importlib import import_module

from tests.benchmarks.table import HEADER

PARTS = ["browser", "files", "grading", "metrics"]  # what a learner feels comes first

print(HEADER)
for part in [word for word in sys.argv[1:] if word != "--quick"] or PARTS:
    for row in import_module(f"tests.benchmarks.{part}").rows(quick="--quick" in sys.argv):
        print(row, flush=True)
