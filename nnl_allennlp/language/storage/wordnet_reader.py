"""NLTK's WordNet reader, made to accept any copy of the English database."""

import io
import re
import threading
import warnings
from collections import defaultdict
from pathlib import Path
from typing import IO, Any

import nltk.data
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from nnl_allennlp.errors import MissingResourceError

_BISECTING = threading.Lock()  # NLTK keeps one position in each file that it bisects
_EXAMPLE = re.compile('"([^"]*)"')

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
    """Reads a folder or NLTK's zip. Debian's copy has neither `lexnames` nor `index.sense`.

    Threads may share one. A file that cannot be used raises `MissingResourceError`.
    """

    def __init__(self, location: Path) -> None:
        self._location = location = location.resolve()
        self._contents: dict[str, bytes] = {}
        self._last_opened = ""
        zipped = location.is_file()
        folder = str(location.parent if zipped else location)
        if folder not in nltk.data.path:
            nltk.data.path.append(folder)  # NLTK reads only under its data path
        try:
            root = nltk.data.ZipFilePathPointer(str(location), "wordnet/") if zipped else folder
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", message="The multilingual functions")
                super().__init__(root, None)
        except MissingResourceError:
            raise
        except Exception as error:  # NLTK's parsers fail in many ways
            raise self._unusable(self._last_opened, error) from error
        self._check_complete()

    def open(self, file: str) -> IO[str]:
        self._last_opened = file
        if file == "lexnames":
            return io.StringIO(_lexnames())
        if file in ("cntlist.rev", "index.sense"):  # NLTK bisects these with its own stream class
            return super().open(file)
        return io.TextIOWrapper(io.BytesIO(self._content(file)), encoding="utf-8")

    def synset_from_pos_and_offset(self, pos: str, offset: int) -> Any:
        if synset := self._synset_offset_cache[pos].get(offset):
            return synset
        file = f"data.{self._FILEMAP.get(pos, 'adj')}"
        try:
            # From memory, with no file position for threads or forked workers to share.
            content = self._content(file)
            line = content[offset : content.find(b"\n", offset) + 1].decode()
            if not line.startswith(f"{offset:08} "):
                raise ValueError(f"no synset starts at byte {offset}")
            synset = self._synset_from_pos_and_line(pos, line)
        except MissingResourceError:
            raise
        except Exception as error:
            raise self._unusable(file, error) from error
        return self._synset_offset_cache[pos].setdefault(offset, synset)

    def _synset_from_pos_and_line(self, pos: str, line: str) -> Any:
        """The gloss is taken apart here, since NLTK's patterns check the clock as they go."""
        columns, gloss = line.split("|")
        synset = super()._synset_from_pos_and_line(pos, f"{columns}|")
        synset._definition = _EXAMPLE.sub("", gloss).strip().strip("; ")
        synset._examples = _EXAMPLE.findall(gloss)
        return synset

    def lemma_count(self, lemma: Any) -> int:
        with _BISECTING:
            return int(super().lemma_count(lemma))

    def lemma_from_key(self, key: str) -> Any:
        with _BISECTING:
            return super().lemma_from_key(key)

    def _content(self, file: str) -> bytes:
        if (content := self._contents.get(file)) is None:
            try:
                with self.abspath(file).open() as stream:
                    content = stream.read()
            except Exception as error:
                raise self._unusable(file, error) from error
            if file.startswith("data."):  # the others are read once
                self._contents[file] = content
        return content

    def _check_complete(self) -> None:
        """An index and its data vouch for each other, so that neither is cut short unnoticed."""
        offsets: dict[str, set[int]] = defaultdict(set)
        for parts in self._lemma_pos_offset_map.values():
            for part, found in parts.items():
                offsets[part].update(found)
        for part, name in self._FILEMAP.items():
            if offsets[part]:
                self.synset_from_pos_and_offset(part, max(offsets[part]))
            glosses = self._content(f"data.{name}").count(b" | ")
            if len(offsets[part]) < 0.999 * glosses:  # a few may have a bar of their own
                raise self._unusable(f"index.{name}", f"it lacks synsets of data.{name}")

    def _unusable(self, file: str, cause: object) -> MissingResourceError:
        path = self._location / file
        if path.is_symlink():
            return MissingResourceError(
                f"WordNet's {path} is a symbolic link, which NLTK does not follow out of the "
                f"folder. Put copies of the files in {self._location}, or make it one link to "
                "the folder that holds them."
            )
        return MissingResourceError(
            f"WordNet's {path} is damaged or cannot be read ({str(cause)[:200]}). "
            f"Remove {self._location}, and get it again with: nnl setup"
        )

    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the mapping to other languages' wordnets, which takes seconds to build."""
