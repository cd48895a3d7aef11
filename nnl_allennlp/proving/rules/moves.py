"""Why a change of word order may change the meaning after all."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.grants import Use, is_listed
from nnl_allennlp.language.knowledge.sorts import is_common_noun, sort_of
from nnl_allennlp.language.parsing.clauses import determiners_of
from nnl_allennlp.language.parsing.syntax import Syntax
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.doubts import Doubt
from nnl_allennlp.proving.aligning.roles import keep_their_heads
from nnl_allennlp.proving.rules.case import Comparison


def move_doubts(rules: Sequence[str], pair: Comparison) -> Iterator[Doubt]:
    """Those of the reordering that some rules make together."""
    syntaxes = pair.premise.syntax, pair.hypothesis.syntax
    if not (pair.keeps_roles and keep_their_heads(*syntaxes, pair.twins)):
        yield DoubtKind.PARSE("A phrase that moves may modify another word in its new place.")
    for check in (_CHECKS[rule] for rule in rules if rule in _CHECKS):
        for syntax in syntaxes:
            yield from check(syntax)


def _passive(syntax: Syntax) -> Iterator[Doubt]:
    """Beavers build dams, but not all dams; and a door does not leave what is left by it."""
    for subject in (token for token, dep in enumerate(syntax.deps) if dep == "nsubjpass"):
        verb = syntax.heads[subject]
        is_bare = syntax.tags[subject] == "NNS" and not determiners_of(syntax, subject)
        helpers = [syntax.forms[word] for word in syntax.dependents(verb, "auxpass")]
        adverbs = {syntax.forms[word] for word in syntax.dependents(verb, "advmod")}
        if (is_bare and helpers == ["are"]) or adverbs & word_class("adverb of will"):
            yield DoubtKind.RULE_OF_THUMB("What is said may hold of the subject in particular.")
        phrases = [word for word in syntax.children[verb] if syntax.forms[word] == "by"]
        for noun in (noun for by in phrases for noun in syntax.dependents(by, "pobj")):
            sort = sort_of(syntax.lemmas[noun], "n")
            if sort in ("time", "quantity") or syntax.tags[noun] == "CD":
                yield DoubtKind.IDIOM("“By” may say when or how much here, and not who did it.")
            elif (
                is_common_noun(syntax, noun)
                and syntax.lemmas[verb] in word_class("verb of placing")
                and sort not in ("person", "animal", "group")
            ):
                yield DoubtKind.SENSE("“By” may say where here, and not who did it.")


def _recipient(syntax: Syntax) -> Iterator[Doubt]:
    """The key to the safe is not given to the safe."""
    for verb in range(len(syntax)):
        objects = syntax.dependents(verb, "dative", "dobj")
        if (
            objects[1:]
            and is_common_noun(syntax, objects[0])
            and sort_of(syntax.lemmas[objects[0]], "n") == "artifact"
        ):
            yield DoubtKind.PARSE(f"“{syntax.words[objects[0]].capitalize()}” may be no recipient.")


def _conjuncts(syntax: Syntax) -> Iterator[Doubt]:
    if not word_class("word of order").isdisjoint(syntax.forms):
        yield DoubtKind.COLLECTIVE("The order of the members matters here.")


def _adverb(syntax: Syntax) -> Iterator[Doubt]:
    """One who happily died need not have died happily."""
    opening = syntax.form(0)
    if opening.endswith("ly") and syntax.tags[0] == "RB" and not is_listed(Use.MANNER, opening):
        yield DoubtKind.SCOPE(f"At the start, “{opening}” may comment on the whole sentence.")


_CHECKS: dict[str, Callable[[Syntax], Iterator[Doubt]]] = {
    "passive": _passive,
    "indirect object": _recipient,
    "swapped conjuncts": _conjuncts,
    "moved phrase": _adverb,
}
