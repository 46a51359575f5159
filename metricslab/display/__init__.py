"""How things show in a notebook."""


def register() -> None:
    """Tell IPython how to show the package's nouns."""
