"""Questions about a dependency parse: subtrees, noun phrases and clauses."""

from __future__ import annotations

from functools import lru_cache

from nnl_allennlp.language.parsing.repair import repaired
from nnl_allennlp.language.text.sentence import Sentence
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.language.text.words import spell_out
from nnl_allennlp.logic.proof import is_punctuation

RECENT_SENTENCES = 2048
SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass"})
PREMODIFIERS = frozenset(
    {"det", "predet", "amod", "compound", "nummod", "nmod", "advmod", "quantmod", "neg", "preconj"}
)
FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
# These clauses are asserted or supposed beside the main clause, not inside its operators.
_OUTSIDE = word_class("outer conjunction")
_OUTSIDE_AFTER_A_COMMA = word_class("reason conjunction")
_OUTER_PREPOSITIONS = word_class("outer preposition")


class Syntax:
    """A sentence's parse, mended and indexed from heads to dependents."""

    def __init__(self, sentence: Sentence) -> None:
        sentence = repaired(sentence)
        self.words = sentence.words
        self.forms = spell_out(sentence.words)
        self.lemmas = sentence.lemmas
        self.tags, self.deps, self.heads = sentence.tags, sentence.deps, sentence.heads
        self.children: list[list[int]] = [[] for _ in self.forms]
        for token, head in enumerate(self.heads):
            if head != token:
                self.children[head].append(token)

    def __len__(self) -> int:
        return len(self.forms)

    def form(self, token: int) -> str:
        """A token's form, or nothing beyond the ends of the sentence."""
        return self.forms[token] if 0 <= token < len(self.forms) else ""

    def is_verb(self, token: int) -> bool:
        return self.tags[token].startswith(("VB", "MD"))

    def is_word(self, token: int) -> bool:
        return not is_punctuation(self.forms[token])

    def dependents(self, token: int, *deps: str) -> list[int]:
        return [child for child in self.children[token] if self.deps[child] in deps]

    def subtree(self, *tokens: int) -> set[int]:
        found = list(tokens)
        for token in found:
            found.extend(self.children[token])
        return set(found)

    def tops(self, start: int, end: int) -> list[int]:
        """The tokens of a span that hang from outside it."""
        heads = self.heads
        return [t for t in range(start, end) if heads[t] == t or not start <= heads[t] < end]

    def noun_of(self, start: int, end: int) -> int:
        """The noun that a determiner modifies, or its own head word if it stands alone."""
        token = self.tops(start, end)[-1]
        while self.deps[token] in PREMODIFIERS and self.heads[token] > token:
            head = self.heads[token]
            if self.is_verb(head) and self.deps[token] in ("advmod", "neg"):
                break
            token = head
        return token

    def noun_phrase(self, noun: int) -> set[int]:
        """A noun and what restricts it, without asides or conjuncts with their own determiner."""
        kept = [child for child in self.children[noun] if self._restricts(child, noun)]
        return {noun} | self.subtree(*kept)

    def _restricts(self, child: int, noun: int) -> bool:
        dep = self.deps[child]
        if dep == "cc":
            return all(self._restricts(other, noun) for other in self.dependents(noun, "conj"))
        if dep == "conj":
            return not (self.dependents(child, "det", "nummod", "poss", *SUBJECTS))
        if dep in ("relcl", "appos"):
            return self.form(min(self.subtree(child)) - 1) != ","
        return dep != "punct"

    def clause(self, verb: int, shares_subject: bool = False) -> set[int]:
        """A verb's own clause. `shares_subject` adds finite conjuncts that have no subject."""
        found = [verb]
        for token in found:
            found.extend(
                child
                for child in self.children[token]
                if not self._is_other_clause(child, shares_subject)
            )
        return set(found)

    def _is_other_clause(self, token: int, shares_subject: bool) -> bool:
        dep, head = self.deps[token], self.heads[token]
        if dep == "cc":
            return any(
                self._is_other_clause(other, shares_subject)
                for other in self.dependents(head, "conj")
            )
        if dep == "conj":
            if self.dependents(token, "expl", *SUBJECTS):
                return True
            if shares_subject or not self.is_verb(token):
                return False
            contrast = any(self.forms[word] == "but" for word in self.dependents(head, "cc"))
            return contrast or self.tags[token] in FINITE or bool(self.dependents(token, "aux"))
        if dep == "advcl":
            return any(map(self._opens_an_outer_phrase, self.dependents(token, "mark", "advmod")))
        if dep == "prep":
            return self.is_verb(head) and self.forms[token] in _OUTER_PREPOSITIONS
        if dep == "relcl":
            return self.form(min(self.subtree(token)) - 1) == ","
        return dep == "parataxis"

    def _opens_an_outer_phrase(self, mark: int) -> bool:
        is_set_off = self.form(mark - 1) == "," and self.forms[mark] in _OUTSIDE_AFTER_A_COMMA
        return is_set_off or self.forms[mark] in _OUTSIDE


@lru_cache(maxsize=RECENT_SENTENCES)
def syntax_of(sentence: Sentence) -> Syntax:
    """Shared by the polarity marker and the prover, which meet a sentence soon after each other."""
    return Syntax(sentence)
