import warnings

import pytest


@pytest.fixture(autouse=True)
def no_warnings():
    """The maths answers or refuses: it never warns."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        yield
