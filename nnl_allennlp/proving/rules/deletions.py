"""The relation of a sentence to itself less a phrase. An insertion has the converse.

A deletion is certain only if one of the rules shows why. What is left over gets a guess.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import OPEN_RELATIONS, Judgement, by_rule
from nnl_allennlp.language.knowledge.wordnet import is_phrasal_idiom
from nnl_allennlp.language.marking.operators import VERB_KINDS
from nnl_allennlp.language.parsing.chunks import RELATIVES
from nnl_allennlp.language.parsing.syntax import SUBJECTS
from nnl_allennlp.language.text.tables import word_class
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.aligning.units import Role, Side, Unit, tokens_of
from nnl_allennlp.proving.rules.conjuncts import as_conjuncts
from nnl_allennlp.proving.rules.constituents import as_modifier, stranded_by, tops_of
from nnl_allennlp.proving.rules.embeddings import as_embedding
from nnl_allennlp.proving.rules.qualifiers import as_listed
from nnl_allennlp.proving.rules.splices import (
    buried_condition,
    gapped_clause,
    main_verb,
    splice,
    subordinator,
)
from nnl_allennlp.proving.rules.substitutions import judge_determiners

_NARROWS = Relation.FORWARD_ENTAILMENT
_WIDENS = Relation.REVERSE_ENTAILMENT
_NOTHING = Relation.INDEPENDENCE


def judge_deletion(side: Side, units: Sequence[Unit]) -> Judgement:
    return next(filter(None, (rule(side, units) for rule in _RULES)), None) or _leftover(
        side, units
    )


def _words(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.role is not Role.LIGHT]


def _function_words(side: Side, units: Sequence[Unit]) -> Judgement | None:
    words = [unit.form for unit in _words(units)]
    if not words and all(unit.form != "from" for unit in units):
        return by_rule(Relation.EQUIVALENCE, "function word")
    if words == ["both"] and side.syntax.deps[_words(units)[0].start] == "preconj":
        return by_rule(Relation.EQUIVALENCE, "function word")
    if words in ([], ["and"], ["either"], ["'s"]):
        judgement = by_rule(Relation.EQUIVALENCE, "function word")
        return judgement.doubted(
            DoubtKind.PARSE("Without this word the phrases may be related in another way.")
        )
    return None


def _lone_operator(side: Side, units: Sequence[Unit]) -> Judgement | None:
    first, *others = _words(units)
    if others or not first.mention:
        return None
    if first.role is Role.NEGATION:
        return by_rule(Relation.parse(first.mention.meaning or "#"), "negation")
    if first.form == "neither" and first.mention.kind == "correlative":
        return by_rule(Relation.NEGATION, "negation")
    if first.role is not Role.DETERMINER:
        return None
    judgement = judge_determiners(first, None)
    points = first.form != "the" and first.form in word_class("definite article")
    return replace(judgement, relation=_NARROWS) if points else judgement  # "that soup" is soup


def _comparison_marker(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """ "Less happy than Bob" is not happy, and "only if" is not "if"."""
    syntax, last = side.syntax, units[-1]
    if last.form == "only" and (
        syntax.form(last.end) in ("if", "when") or syntax.form(last.start - 1) == "not"
    ):
        return by_rule(_NOTHING, "condition")
    for unit in units:
        modifies = syntax.heads[unit.start]
        if (
            unit.form in word_class("comparison marker")
            and syntax.tags[modifies][:2] in ("JJ", "RB")
            and modifies == unit.start + 1 >= last.end
        ):
            return by_rule(_NOTHING, "degree")
    return None


def _symbol(side: Side, units: Sequence[Unit]) -> Judgement | None:
    is_symbol = len(units) == 1 and not any(map(str.isalnum, units[0].form))
    return by_rule(_NOTHING, "symbol") if is_symbol and units[0].form != "&" else None


def _repeated_verb(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """The last word of "has more friends than Bob [has]" only repeats the verb."""
    syntax, last = side.syntax, units[-1]
    is_last = not any(map(syntax.is_word, range(last.end, len(syntax))))
    before = slice(last.start)
    repeats = last.key == "do" or (last.key == "have" and "have" in syntax.lemmas[before])
    if len(units) == 1 and is_last and repeats and "than" in syntax.forms[before]:
        judgement = by_rule(Relation.EQUIVALENCE, "function word")
        return judgement.doubted(DoubtKind.PARSE("The comparison may be read in another way."))
    return None


def _measuring_noun(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """A clever [politician] need not be clever, nor a small [elephant] small."""
    syntax, noun = side.syntax, units[-1].start
    word = units[0].start - 1
    is_measured = word in syntax.dependents(noun, "amod") and syntax.lemmas[word] in word_class(
        "relative adjective"
    )
    if (
        is_measured
        and syntax.deps[noun] == "attr"
        and units[-1].key not in word_class("general noun")
    ):
        return by_rule(_NOTHING, "relative adjective")
    return None


def _exception(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """One who is "[anything but] honest" is not honest."""
    last = units[-1]
    excepts = last.form == "but" and side.syntax.form(last.start - 1) in word_class("total word")
    return by_rule(_NOTHING, "exception") if excepts else None


def _coordination(side: Side, units: Sequence[Unit]) -> Judgement | None:
    return as_conjuncts(side.syntax, tokens_of(units))


def _relative_clause(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """On its surface a whole one, whatever it holds and however it was parsed."""
    syntax, start, end = side.syntax, units[0].start, units[-1].end
    if not (
        units[0].form in RELATIVES
        and syntax.tags[start - 1].startswith("NN")
        and units[-1].role is Role.WORD
        and units[-1].form not in ("and", "or")
        and (end == len(syntax) or syntax.is_verb(end) or not syntax.is_word(end))
    ):
        return None
    return as_modifier(side, tokens_of(units)) or by_rule(_NARROWS, "loose phrase")


def _coordinator_at_edge(side: Side, units: Sequence[Unit]) -> Judgement | None:
    words = _words(units)
    edges = {words[0].form, words[-1].form} if len(words) > 1 else set()
    reports = any(unit.mention and unit.mention.kind in VERB_KINDS for unit in words)
    if (
        reports
        and words[-1].form == "and"
        and side.syntax.deps[side.syntax.heads[words[-1].start]] == "ccomp"
    ):
        return by_rule(_NOTHING, "attitude")  # "[Leo thinks that Mia left and] Tom stayed"
    if edges & {"or", "nor"} and words[0].form != "whether":
        return by_rule(_WIDENS, "loose phrase")
    if edges & {"and", "but"}:
        return by_rule(_NARROWS, "loose phrase")
    return None


def _condition(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """What holds outright holds under a condition. A conjunction alone cannot go."""
    first, syntax = _words(units)[0], side.syntax
    if first.form == "whether":
        forms = [unit.form for unit in units]
        is_aside = first.start == 0 and syntax.form(units[-1].end) == ","
        covers_all = is_aside and ["or", "not"] in (forms[1:3], forms[-2:])
        return by_rule(_NARROWS, "whether or not") if covers_all else by_rule(_NOTHING, "condition")
    is_conditional = first.mention and first.mention.kind == "conjunction"
    if not is_conditional and first.form not in ("if", "unless"):
        return None
    if units[-1].end <= (first.mention.end if first.mention else first.end):
        return by_rule(_NOTHING, "condition")
    is_whole = as_modifier(side, tokens_of(units)) and syntax.form(first.start - 1) != "only"
    return by_rule(_WIDENS, "condition" if is_whole else "loose phrase")


def _operator(side: Side, units: Sequence[Unit]) -> Judgement | None:
    """The phrase turns the rest of the sentence round: "ate nothing"."""
    words = _words(units)
    if not side.reaches_beyond(words[0].start, words[-1].end):
        return None
    kinds = {unit.mention.kind for unit in words if unit.mention}
    if kinds <= {"focus", "superlative"}:
        return by_rule(_NARROWS, "modifier").doubted(
            DoubtKind.COMPARISON(
                "The word compares this thing with others, which may matter to the rest."
            )
        )
    denies = any(unit.mention and unit.mention.meaning.split()[:1] == ["no"] for unit in words)
    if not denies and "correlative" not in kinds:
        return by_rule(_NOTHING, "operator")
    judgement = by_rule(Relation.ALTERNATION, "operator")
    return judgement.doubted(
        DoubtKind.BOTH_MAY_HOLD("Both may hold, if the action is meant in two ways.")
    )


def _modifier(side: Side, units: Sequence[Unit]) -> Judgement | None:
    syntax, first = side.syntax, units[0].start
    if (
        len(units) == 1
        and syntax.deps[first] == "prt"
        and is_phrasal_idiom(syntax.lemmas[syntax.heads[first]], units[0].form)
    ):
        return by_rule(_NOTHING, "particle", Relation.EQUIVALENCE, _NARROWS)
    if units[0].start + 1 == units[-1].end and side.syntax.tags[units[0].start] in (
        "IN",
        "RP",
        "TO",
    ):
        return by_rule(_NARROWS, "particle", Relation.EQUIVALENCE, _NOTHING)
    if side.syntax.tags[units[0].start] == "POS" or _leaves_its_object(side, units):
        return None
    return as_modifier(side, tokens_of(units))


def _leaves_its_object(side: Side, units: Sequence[Unit]) -> bool:
    """The phrase ends in a preposition, whose object stays: "met [Bob instead of] Cy"."""
    syntax, end = side.syntax, units[-1].end
    follows = syntax.tags[end].replace("VBG", "NN")[:2] if end < len(syntax) else ""
    return len(units) > 1 and syntax.tags[end - 1] == "IN" and follows in ("NN", "DT", "PR", "JJ")


def _leftover(side: Side, units: Sequence[Unit]) -> Judgement:
    """No whole constituent: the phrase heads words that stay, or the parse is wrong."""
    syntax, tokens = side.syntax, tokens_of(units)
    start, end = units[0].start, units[-1].end
    stranded = [
        word
        for word in stranded_by(syntax, tokens)
        if syntax.tags[word][:2] in ("NN", "VB", "PR")
        if syntax.deps[word] not in ("aux", "auxpass", "poss")
    ]
    if units[-1].form == "to" and end < len(syntax) and syntax.tags[end] == "VB":
        return by_rule(_NOTHING, "embedding verb", *OPEN_RELATIONS)
    if syntax.tags[start] == "POS" or _leaves_its_object(side, units):
        return by_rule(_NOTHING, "head", _NARROWS, _WIDENS, Relation.ALTERNATION)
    if stranded or any(syntax.deps[top] in SUBJECTS for top in tops_of(syntax, tokens)):
        return by_rule(_NARROWS, "loose modifier", _NOTHING)
    return by_rule(_NARROWS, "loose phrase")


_RULES = (
    _function_words,
    _lone_operator,
    _symbol,
    _repeated_verb,
    _comparison_marker,
    _measuring_noun,
    _relative_clause,
    _exception,
    _coordination,
    buried_condition,
    splice,
    gapped_clause,
    subordinator,
    _coordinator_at_edge,
    _condition,
    as_embedding,
    as_listed,
    _operator,
    main_verb,
    _modifier,
)
