"""The errors that a user can mend. The `nnl` command prints them without a traceback."""


class NnlError(Exception):
    """A problem whose message names the cause and the remedy."""


class InputError(NnlError, ValueError):
    """A file, row, sentence or setting that cannot be used as given."""


class MissingResourceError(NnlError):
    """A spaCy pipeline, WordNet or a package that has to be installed first."""
