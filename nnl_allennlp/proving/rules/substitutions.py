"""The relation between two phrases, from the lexicons, the rules and WordNet, in that order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from nnl_allennlp.language.knowledge import wordnet
from nnl_allennlp.language.knowledge.doubt_kinds import DoubtKind
from nnl_allennlp.language.knowledge.judgement import OPEN_RELATIONS, UNKNOWN, Judgement, by_rule
from nnl_allennlp.language.knowledge.quantifiers import Quantifier, explain, quantifier_relation
from nnl_allennlp.language.knowledge.term_lexicon import Term, TermLexicon, as_term
from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.marking.operators import VERB_KINDS
from nnl_allennlp.language.text.tables import read_rows, word_class
from nnl_allennlp.logic.relations import Relation, join
from nnl_allennlp.proving.aligning.units import Role, Unit

_CLOSED_CLASSES = TermLexicon(read_rows("terms")[1:])
_COMMON_SENSES = 3  # a WordNet link of this rank or better is sure
_BARE = DoubtKind.QUANTIFIER(
    "A noun with no “a”, “the” or “some” may mean all such things, or only some."
)
_VAGUE = {"many", "few", "several"}
_COUNTING = ("numeral", "at_least", "more_than", "at_most", "fewer_than", "exactly")
_RARE_SENSES = 12  # and one past this rank is no evidence


def spellings(units: Sequence[Unit]) -> list[Term]:
    """A phrase as written, and with its last word uninflected."""
    *stem_words, ending = (u.text if u.text.lower() == u.form else u.form for u in units)
    stem, endings, last = " ".join(stem_words), [ending], units[-1]
    if last.role is Role.WORD and last.key != last.form:
        endings.append(last.key.upper() if ending[:2].isupper() else last.key)
    return [as_term(f"{stem} {ending}") for ending in endings]


def in_lexicon(
    lexicon: TermLexicon, left: Sequence[Unit], right: Sequence[Unit]
) -> Relation | None:
    for first in spellings(left):
        if first in lexicon:
            for second in spellings(right):
                if (relation := lexicon.relation(first, second)) is not None:
                    return relation
    return None


def through_wordnet(
    lexicon: TermLexicon, left: Sequence[Unit], right: Sequence[Unit]
) -> Relation | None:
    """A user's term entails a word that WordNet puts above what the lexicon says the term is."""
    for term, other in ((left, right), (right, left)):
        part = other[-1].part_of_speech
        if not part or term[-1].same_as(other[-1]) or not (name := entry_name(other, part)):
            continue
        spelt = [spelling for spelling in spellings(term) if spelling in lexicon]
        for kind, step in list(lexicon.above(spelt[0]))[1:] if spelt else ():
            link = wordnet.link("_".join(kind), name, part)
            if link and link.kind in ("synonym", "hypernym") and link.rank <= _COMMON_SENSES:
                relation = join(step, link.relation)
                return relation if term is left else relation.converse
    return None


def is_term(units: Sequence[Unit]) -> bool:
    """Whether `judge_terms` could know this phrase."""
    parts = {unit.part_of_speech for unit in (units[0], units[-1])} - {""}
    return any(entry_name(units, part) for part in parts) or any(
        spelling in _CLOSED_CLASSES for spelling in spellings(units)
    )


def judge_terms(left: Sequence[Unit], right: Sequence[Unit], alone: bool) -> Judgement | None:
    """`alone` says that nothing else changes here, so that the phrases surely correspond."""
    if (relation := in_lexicon(_CLOSED_CLASSES, left, right)) is not None:
        listed = by_rule(relation, "closed class")
        is_shaky = relation is Relation.ALTERNATION and not left[-1].part_of_speech
        return (
            listed.doubted(DoubtKind.BOTH_MAY_HOLD("Both may hold, at different times."))
            if is_shaky
            else listed
        )
    if len(left) == len(right) == 1 and (judgement := _embedding_verbs(left[0], right[0])):
        return judgement
    judgement = _in_wordnet(left, right, alone)
    # "Denies" is no kind of "has", whatever rare sense links them.
    denies = [any(u.mention and u.mention.kind == "verb" for u in units) for units in (left, right)]
    return None if judgement and judgement.alternatives and denies[0] != denies[1] else judgement


def _embedding_verbs(left: Unit, right: Unit) -> Judgement | None:
    """ "Refused to" and "managed to" are related through the clause that both embed."""
    mentions = [unit.mention for unit in (left, right) if unit.mention]
    meanings = [Relation.parse(m.meaning) for m in mentions if m.kind in VERB_KINDS and m.meaning]
    if len(meanings) < 2:
        return None
    relation = join(meanings[0], meanings[1].converse)
    return None if relation is Relation.INDEPENDENCE else by_rule(relation, "implicative")


def entry_name(units: Sequence[Unit], part: str) -> str | None:
    if len(units) == 1 and units[0].role is not Role.WORD:
        return None
    forms = [unit.form for unit in units]
    lemma = [units[0].key, *forms[1:]] if part == "v" else [*forms[:-1], units[-1].key]
    for name in ("_".join(lemma), "_".join(forms)):
        if (part != "a" or name.endswith(forms[-1])) and look_up(name, part):
            return name
    return None


def _in_wordnet(left: Sequence[Unit], right: Sequence[Unit], alone: bool) -> Judgement | None:
    ours = [unit.part_of_speech for unit in (left[-1], left[0]) if unit.part_of_speech]
    theirs = [unit.part_of_speech for unit in (right[-1], right[0]) if unit.part_of_speech]
    parts = [part for part in ours if part in theirs]
    if alone and (not parts or len(left) + len(right) > 2):  # the tagger slips on rare words
        parts = [*parts, *ours, *theirs, "n"] if ours or theirs else []
    for part in dict.fromkeys(parts):
        if (first := entry_name(left, part)) and (second := entry_name(right, part)):
            if part in "ar" and wordnet.differ_in_degree(left[-1].form, right[-1].form):
                continue
            if link := wordnet.link(first, second, part):
                # A lone noun put for one above or below it was meant in the sense that links them.
                lone_noun = alone and part == "n" and link.kind in ("hypernym", "hyponym")
                if link.rank > _RARE_SENSES and not lone_noun:
                    continue
                likely = link.rank <= _COMMON_SENSES or lone_noun
                sure = likely and link.kind not in ("co-hyponym", "similar", "definition")
                alternatives = () if sure else OPEN_RELATIONS
                return Judgement(link.relation, "wordnet", link.kind, alternatives, link.rank)
    return None


def _meaning(determiner: Unit | None) -> tuple[str, float]:
    if determiner is None or determiner.mention is None:
        return "some", 0  # a bare noun
    return determiner.mention.meaning.partition(" ")[0], determiner.mention.number or 0


def judge_determiners(left: Unit | None, right: Unit | None) -> Judgement:
    first, second = _meaning(left), _meaning(right)
    if not first[0] or not second[0]:
        return UNKNOWN
    relation = quantifier_relation(*first, *second)
    articles = {first[0], second[0]} <= {"definite", "indefinite", "some"}
    judgement = by_rule(relation, "article" if articles else "quantifier")
    if left is None or right is None:
        return judgement.doubted(_BARE)
    if not articles:
        both = Quantifier(left.form, *first), Quantifier(right.form, *second)
        judgement = replace(judgement, explanation=explain(*both, relation))
    return _qualified(judgement, first[0], second[0], {left.form, right.form})


def _qualified(judgement: Judgement, first: str, second: str, forms: set[str]) -> Judgement:
    """What the meanings of two quantifiers leave out."""
    meanings, relation = {first, second}, judgement.relation
    if forms & {"both", "neither"} and forms != {"both", "neither"}:
        return judgement.doubted(
            DoubtKind.QUANTIFIER("One of the words takes for granted that there are two.")
        )
    if meanings == {"definite", "no"}:
        return judgement.doubted(
            DoubtKind.OTHER_REFERENT("There may be others than the one spoken of.")
        )
    if "definite" in meanings and not meanings <= {"definite", "indefinite", "some"}:
        return judgement.doubted(
            DoubtKind.QUANTIFIER("“The” may mean all of them, or the group as a whole.")
        )
    if meanings == {"definite"}:
        return judgement.doubted(
            DoubtKind.OTHER_REFERENT("The two words may point to different things.")
        )
    if meanings & _VAGUE and not meanings & {"some", "indefinite", "no"}:
        return judgement.doubted(
            DoubtKind.QUANTIFIER("How many this word stands for is a matter of opinion.")
        )
    if "numeral" in meanings and not meanings & {"some", "indefinite", "no"}:
        return judgement.doubted(
            DoubtKind.QUANTIFIER("A number may mean exactly so many, or at least so many.")
        )
    is_plain = forms <= word_class("plain quantifier") or first in _COUNTING
    if relation is Relation.EQUIVALENCE and not is_plain:
        return judgement.doubted(
            DoubtKind.QUANTIFIER("The two words are close in meaning, but not the same.")
        )
    if relation is not Relation.EQUIVALENCE and meanings & {"all", "any"}:
        return replace(judgement, assumption="The things spoken of exist.")
    return judgement


def judge_pronoun(pronoun: Unit, phrase: Sequence[Unit]) -> Judgement | None:
    """ "Nobody" against "a man": change the quantifier and the noun, in the better order."""
    assert pronoun.mention is not None
    ours, _, our_noun = pronoun.mention.meaning.partition(" ")
    head = phrase[-1]
    theirs = _meaning(phrase[0] if phrase[0].role is not Role.WORD else None)
    if not our_noun or not theirs[0]:
        return None
    if head.role is Role.PRONOUN and head.mention:
        their_noun = head.mention.meaning.partition(" ")[2]
    else:
        their_noun = entry_name(phrase[-2:], "n") or head.key
    nouns = _noun_relation(our_noun, their_noun, modified=len(phrase) > 2)
    if nouns is None:
        return None
    if len(phrase) == 1 and head.role is Role.WORD and head.form == head.key and ours == "all":
        theirs = (ours, 0)  # a name is all of its bearers as well as some
    change = quantifier_relation(ours, 0, *theirs)
    for order in ((_restrict(ours, nouns), change), (change, _restrict(theirs[0], nouns))):
        if (relation := join(*order)) not in (Relation.INDEPENDENCE, Relation.COVER):
            break
    judgement = replace(by_rule(relation, "quantifier"), explanation=_gloss(pronoun))
    is_simple = (
        head.role is Role.PRONOUN or head.form == head.key and len(phrase) == 1 or phrase[0].mention
    )
    if not is_simple or len(phrase) == 1 and head.part_of_speech and not head.text[0].isupper():
        return judgement.doubted(_BARE)
    return judgement if ours == theirs[0] else _qualified(judgement, ours, theirs[0], set())


def _gloss(pronoun: Unit) -> str:
    assert pronoun.mention is not None
    meaning, _, noun = pronoun.mention.meaning.partition(" ")
    quantifier = {"all": "every", "any": "every"}.get(meaning, meaning)
    return f"“{pronoun.form.capitalize()}” means “{quantifier} {noun}”, of whatever description."


def _noun_relation(general: str, noun: str, modified: bool) -> Relation | None:
    if general == noun:
        return Relation.REVERSE_ENTAILMENT if modified else Relation.EQUIVALENCE
    if general == "thing" or (general == "person" and not look_up(noun, "n")):
        return Relation.REVERSE_ENTAILMENT
    link = wordnet.link(general, noun, "n")
    return link.relation if link and link.kind in ("hyponym", "synonym") else None


def _restrict(meaning: str, relation: Relation) -> Relation:
    """A relation between nouns, seen through a quantifier."""
    if relation is Relation.EQUIVALENCE:
        return relation
    if meaning in ("all", "any", "no", "few", "at_most", "fewer_than"):
        return relation.converse
    upward = ("some", "indefinite", "definite", "several", "numeral", "at_least", "more_than")
    return relation if meaning in upward else Relation.INDEPENDENCE


def judge_compounds(left: Sequence[Unit], right: Sequence[Unit]) -> Judgement | None:
    """Two nouns that share a word, at least one of them a compound that WordNet lists."""
    if any(unit.role is not Role.WORD for unit in (*left, *right)):
        return None
    if {left[-1].part_of_speech, right[-1].part_of_speech} != {"n"}:
        return None
    if not (first := entry_name(left, "n")) or not (second := entry_name(right, "n")):
        return None
    judgement = _in_wordnet(left, right, alone=True)
    if min(len(left), len(right)) > 1 or left[-1].key != right[-1].key:
        return judgement if judgement and judgement.is_fixed and judgement.rarity <= 8 else None
    # A modifier as a rule narrows its noun, but a sea lion is no lion.
    if wordnet.is_idiom(*sorted((first, second), key=len, reverse=True)):
        return Judgement(Relation.INDEPENDENCE, "wordnet", "compound")
    return None
