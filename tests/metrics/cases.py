"""Inputs that the tests of the maths share."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)

CONTAINERS = [
    np.asarray,
    np.ndarray.tolist,
    lambda a: tuple(a.tolist()),
    list,
    lambda a: a.reshape(-1, 1),
    lambda a: a.astype(object),
    np.ma.array,
    lambda a: pd.Series(a, index=range(len(a), 0, -1)),
    lambda a: pd.DataFrame({"column": a}),
    lambda a: pd.Series(pd.array(a.tolist())),  # pandas picks a nullable dtype
    lambda a: pd.Series(a.tolist(), dtype="category"),
]
containers = st.sampled_from(CONTAINERS)
DTYPES = ["float16", "float32", "float64", "int8", "uint8", "int32", "int64", "uint64", "bool"]


def bits(text):
    return [int(digit) for digit in text]


def same(value, **tolerance):
    return pytest.approx(value, nan_ok=True, **({"rel": 1e-12, "abs": 1e-12} | tolerance))


def hanley_mcneil():
    """The table of Hanley and McNeil (1982): 58 normal and 51 abnormal scans, rated 1 to 5."""
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    return np.repeat([0, 1], [58, 51]), ratings


@st.composite
def scored(draw, most=60):
    """Labels of both classes, and scores of any dtype and scale, with ties and near ties."""
    dtype = np.dtype(draw(st.sampled_from(DTYPES)))
    finite = arrays.from_dtype(dtype, allow_nan=False, allow_infinity=False)
    if dtype in ("int64", "uint64"):
        finite = finite.map(lambda n: int(n) // 2**12)  # larger whole numbers are refused
    pool = np.array(draw(st.lists(finite, min_size=1, max_size=8)), dtype=dtype)
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    if dtype.kind != "b":
        for _ in range(draw(st.integers(0, 5))):  # add each score's neighbour, and its half
            near = np.nextafter(pool, dtype.type(0)) if dtype.kind == "f" else pool ^ 1
            pool = np.concatenate([pool, near, pool / 2 if dtype.kind == "f" else pool // 2])
    n = draw(st.integers(2, most))
    truth = random.permutation([0, 1, *(random.random(n - 2) < random.random())])
    return truth, random.choice(pool, n)
