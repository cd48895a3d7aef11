"""A quicker start for a process that is ours alone."""

import sys


def do_without_torch() -> None:
    """spaCy imports torch if it can, and NLTK imports SciPy and scikit-learn.

    They take most of the start-up, and neither a CPU pipeline nor WordNet uses them.
    """
    for package in ("torch", "scipy", "sklearn"):
        sys.modules.setdefault(package, None)  # type: ignore[arg-type]
