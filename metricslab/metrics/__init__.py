"""The maths: labels and scores in; counts, curves and intervals out. Needs numpy alone."""
