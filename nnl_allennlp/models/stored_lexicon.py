"""The lexicon that a config names, kept in the weights so that the archive outlives the file."""

from __future__ import annotations

import json
from functools import cached_property

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.lexicon import read_lexicon
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.modules.stored import StoredText


class StoredLexicon(StoredText):
    """Loaded weights bring their own entries, unless the config now names another file."""

    def __init__(self, path: str | None) -> None:
        self._path, self._error, entries = path, None, []
        try:
            entries = read_lexicon(path) if path else []
        except (InputError, OSError) as error:  # no matter, if weights are about to be loaded
            self._error = InputError(f"Cannot use the prover's lexicon: {error}")
        self._configured = json.dumps({"path": path, "entries": entries})
        super().__init__(self._configured)

    def loaded(self) -> None:
        super().loaded()
        self.__dict__.pop("terms", None)
        if json.loads(self.text)["path"] == self._path:
            self._error = None
        else:
            self.text = self._configured

    @cached_property
    def terms(self) -> TermLexicon:
        if self._error:
            raise self._error
        return TermLexicon(json.loads(self.text)["entries"])
