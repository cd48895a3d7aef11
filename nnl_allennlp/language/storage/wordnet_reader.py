"""NLTK's WordNet reader, made to accept any copy of the English database."""

import io
import warnings
from pathlib import Path
from typing import IO

import nltk.data
from nltk.corpus.reader.wordnet import WordNetCorpusReader

# WordNet's 45 lexicographer files in order, as (syntactic category number, prefix, names).
_LEXICOGRAPHER_FILES = (
    (3, "adj", "all pert"),
    (4, "adv", "all"),
    (
        1,
        "noun",
        "Tops act animal artifact attribute body cognition communication event feeling food group "
        "location motive object person phenomenon plant possession process quantity relation "
        "shape state substance time",
    ),
    (
        2,
        "verb",
        "body change cognition communication competition consumption contact creation emotion "
        "motion perception possession social stative weather",
    ),
    (3, "adj", "ppl"),
)


def _lexnames() -> str:
    rows = [
        f"{prefix}.{name}\t{category}"
        for category, prefix, names in _LEXICOGRAPHER_FILES
        for name in names.split()
    ]
    return "".join(f"{number:02}\t{row}\n" for number, row in enumerate(rows))


class EnglishWordNetReader(WordNetCorpusReader):
    """Reads a folder or NLTK's zip. Debian's copy has neither `lexnames` nor `index.sense`."""

    def __init__(self, location: Path) -> None:
        location = location.resolve()
        zipped = location.is_file()
        folder = str(location.parent if zipped else location)
        if folder not in nltk.data.path:
            nltk.data.path.append(folder)  # NLTK reads only under its data path
        root = nltk.data.ZipFilePathPointer(str(location), "wordnet/") if zipped else folder
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", message="The multilingual functions")
            super().__init__(root, None)

    def open(self, file: str) -> IO[str]:
        if file == "lexnames":
            return io.StringIO(_lexnames())
        if file in ("cntlist.rev", "index.sense"):  # NLTK bisects these with its own stream class
            return super().open(file)
        # In memory, look-ups are faster, and forked workers don't share a file position.
        with self.abspath(file).open() as stream:
            return io.TextIOWrapper(io.BytesIO(stream.read()), encoding="utf-8")

    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the mapping to other languages' wordnets, which takes seconds to build."""
