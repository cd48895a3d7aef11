"""What to tell a user who lacks a package."""

import shlex
import sys

# The package's own requirements cover AllenNLP's, whose pins cannot be met after Python 3.10.
ALLENNLP_INSTALL = ("-m", "pip", "install", "--no-deps", "allennlp==2.10.1")


def missing_allennlp_message() -> str:
    command = shlex.join([sys.executable, *ALLENNLP_INSTALL])
    return f"AllenNLP is not installed. Install it with:\n    {command}"


def missing_package_message(error: ModuleNotFoundError) -> str | None:
    """The remedy for a failed import. None when the missing module is one of ours."""
    package = (error.name or "").partition(".")[0]
    if package in ("", "nnl_allennlp"):
        return None
    if package == "allennlp":
        return missing_allennlp_message()
    return (
        f"The Python package {package} is not installed. Install nnl_allennlp with its "
        "dependencies: `pip install .` in its checkout."
    )
