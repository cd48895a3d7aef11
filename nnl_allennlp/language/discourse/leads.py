"""What a heading, a label or a lead-in does to the text under it.

It is plain only if every word of it is known to name a topic. Its other words say what else it is.
"""

from __future__ import annotations

from collections.abc import Collection

from nnl_allennlp.language.discourse.aboutness import MENTAL, may_introduce
from nnl_allennlp.language.discourse.completion import ends_open, is_cut_short, placeholder_of
from nnl_allennlp.language.discourse.force import Force, classes_of, is_negated
from nnl_allennlp.language.discourse.forms import Form, form_of
from nnl_allennlp.language.knowledge.clause_verbs import takes_a_clause
from nnl_allennlp.language.knowledge.grants import Use, grant, is_warning
from nnl_allennlp.language.knowledge.sorts import sort_of, sorts_of
from nnl_allennlp.language.parsing.clauses import mood_of, roots
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.language.text.stems import stem
from nnl_allennlp.language.text.tables import word_class

# WordNet's files of nouns that name things and doings, and not words, thoughts or feelings.
_THINGS = frozenset(
    {"animal", "artifact", "body", "food", "location", "object", "person", "plant", "substance"}
)
# An act, an event or a state is no safe topic: a sentence under "Scams" or "Risks" may be one.
_TOPICS = _THINGS | {"phenomenon", "possession", "quantity", "shape", "time"}
_GRAMMAR = ("DT", "CC", "CD", "POS", "PRP$", "LS", "SYM", "HYPH")
_CONDITIONS = ("if", "unless", "when", "whenever", "until", "provided", "assuming", "only")
_UNSETTLING = {"falsehood", "annulment", "doubt", "hearsay", "supposition", "prohibition", "slip"}
_UNSETTLING |= {"prospect"}
_UNREAL = word_class("unreal setting") | {"hypothetical", "imaginary", "fictional", "wishlist"}
_CASES = ("case", "situation", "circumstance", "event", "condition")
_LONGEST_INTRODUCTION = 16  # tokens of a sentence that does nothing but bring up a tale
_LONGEST_LABEL = 5  # tokens
_POINTERS = ("here", "follows", "below", "next")


def force_of_lead(lead: MarkedSentence, item: Form, terms: Collection[str] = ()) -> Force:
    """`item` is the form of what stands under it: "We do not sell" denies a noun, not a clause.

    `terms` are the stems of the item's words. What it speaks of itself is a topic.
    """
    syntax = syntax_of(lead.sentence)
    words = range(len(syntax))
    classes, form = classes_of(syntax, words), form_of(lead)
    if _sets_a_condition(syntax, form):
        return Force.CONDITIONAL
    if "falsehood" in classes and not ends_open(lead) and _is_a_subject_matter(syntax, terms):
        return Force.UNKNOWN
    if form is not Form.QUESTION and _denies(lead, classes, item):
        return Force.UNKNOWN if "truth" in classes and "falsehood" in classes else Force.DENIED
    if _is_headed_by(syntax, "supposition"):
        is_unreal = form is not Form.NOUN_PHRASE or set(syntax.lemmas) & _UNREAL
        return Force.CONDITIONAL if is_unreal else Force.SUPPOSED
    if item is Form.STATEMENT and _leaves_open(syntax):
        return Force.CONDITIONAL
    if item is Form.STATEMENT and form is Form.NOUN_PHRASE and _names_a_prospect(syntax, terms):
        return Force.SUPPOSED
    if classes & {"hearsay", "doubt"} and _is_headed_by(syntax, "hearsay", "doubt"):
        return Force.QUOTED
    if _is_someone_speaking(syntax):
        return Force.QUOTED
    is_topical = all(_is_topical(syntax, word, terms) for word in words)
    return Force.PLAIN if is_topical else Force.UNKNOWN


def force_of_introduction(before: MarkedSentence, later: MarkedSentence) -> Force:
    """What a whole sentence does to those after it, as "Suppose that it rains." does."""
    syntax = syntax_of(before.sentence)
    if _supposes(syntax):
        return Force.CONDITIONAL
    if _points_ahead(syntax):
        force = force_of_lead(before, form_of(later))
        is_about_things = force is Force.UNKNOWN and not _speaks_of_words(syntax)
        return Force.PLAIN if is_about_things else force
    if any(_brings_up_a_tale(syntax, token) for token in range(len(syntax))):
        return Force.QUOTED
    is_open = may_introduce(syntax, syntax_of(later.sentence)) or _opens_in_fiction(syntax)
    return Force.UNKNOWN if is_open else Force.PLAIN


def is_a_label(opening: MarkedSentence) -> bool:
    """Whether words before a colon only introduce what follows, and are no sentence themselves."""
    syntax = syntax_of(opening.sentence)
    return len(syntax) <= _LONGEST_LABEL or ends_open(opening) or bool(placeholder_of(syntax))


def names_a_case(heading: MarkedSentence) -> bool:
    """Whether it names who or what its section is about, as "Children" does and "Dosage" not."""
    syntax = syntax_of(heading.sentence)
    nouns = [t for t in range(len(syntax)) if syntax.tags[t].startswith(("NN", "CD"))]
    return any(
        sort_of(syntax.lemmas[noun], "n") in (*_THINGS, "time", "")
        for noun in nouns
        if not classes_of(syntax, [noun]) & {"section", "actuality"}
        and (noun or syntax.tags[noun] != "CD")
    )


def names_the_present(heading: MarkedSentence) -> bool:
    """Whether its section says how things are, as "Facts" and "Current policy" do."""
    syntax = syntax_of(heading.sentence)
    return "actuality" in classes_of(syntax, range(len(syntax))) and not names_a_case(heading)


def _sets_a_condition(syntax: Syntax, form: Form) -> bool:
    """As "If it rains", "Stop when" and "For members" do. "To reset it" and "In the box" do not."""
    if any(word in _CONDITIONS for word in syntax.forms) and syntax.forms[0] != "when":
        return form is not Form.QUESTION or syntax.forms[:2] == ["what", "if"]
    if form is not Form.CIRCUMSTANCE:
        return False
    sorts = {sort_of(syntax.lemmas[t], "n") for t, tag in enumerate(syntax.tags) if tag[:2] == "NN"}
    is_for_some = syntax.forms[0] == "for" and bool(sorts & {"person", "group"})
    is_dated = "CD" in syntax.tags or ("time" in sorts and "the" not in syntax.forms)
    is_a_case = not set(syntax.lemmas).isdisjoint(_CASES) or syntax.deps[0] in ("mark", "advmod")
    return syntax.tags[0] != "TO" and (is_for_some or is_dated or is_a_case)


def _leaves_open(syntax: Syntax) -> bool:
    """Whether statements under it are possibilities: "Pick one", "Check that"."""
    last = syntax.form(max(filter(syntax.is_word, range(len(syntax))), default=0))
    is_a_choice = last in ("one", "either", "whether") or syntax.forms[:2] == ["one", "of"]
    is_to_check = mood_of(syntax) == "command" and last in ("that", "sure")
    is_reminder = syntax.lemmas[roots(syntax)[0]] in ("note", "remember", "know", "be", "keep")
    are_cases = any(
        syntax.lemmas[noun] in _CASES and syntax.forms[syntax.heads[noun]] in ("in", "under")
        for noun in placeholder_of(syntax)
    )
    return is_a_choice or (is_to_check and not is_reminder) or are_cases


def _names_a_prospect(syntax: Syntax, terms: Collection[str]) -> bool:
    """As "Risks", "Option B" and "Worst case" do, unless the sentence itself speaks of one."""
    noun = roots(syntax)[0]
    head = noun - 1 if noun and len(syntax.forms[noun]) == 1 else noun
    is_extreme = syntax.lemmas[head] == "case" and syntax.form(head - 1) in ("best", "worst")
    is_prospect = is_extreme or "prospect" in classes_of(syntax, [head])
    return is_prospect and stem(syntax.lemmas[head]) not in terms


def _is_a_subject_matter(syntax: Syntax, terms: Collection[str]) -> bool:
    """Whether its words for falsehood may just name things: "Rubbish", or "Fake tickets"."""
    words = [t for t in range(len(syntax)) if "falsehood" in classes_of(syntax, [t])]
    return all(stem(syntax.lemmas[t]) in terms or not _is_of_words(syntax, t) for t in words)


def _is_of_words(syntax: Syntax, token: int) -> bool:
    """Whether a word for falsehood is said of statements, as in "Myths" and "False claims"."""
    if syntax.deps[token] not in ("amod", "compound"):
        return syntax.tags[token][:2] != "NN" or sort_of(syntax.lemmas[token], "n") not in _THINGS
    noun = syntax.heads[token]
    classes = classes_of(syntax, [noun])
    is_mental = sort_of(syntax.lemmas[noun], "n") in MENTAL and "section" not in classes
    return is_mental or bool(classes & {"utterance", "hearsay", "falsehood", "truth"})


def _denies(lead: MarkedSentence, classes: set[str], item: Form) -> bool:
    syntax = syntax_of(lead.sentence)
    negated = is_negated(syntax, range(len(syntax)))
    if "falsehood" in classes:
        return not negated
    if item is Form.STATEMENT:  # only a word about truth, or an open clause, reaches a whole one
        if "slip" in classes and syntax.forms[-1] == "that":  # "It is a mistake to think that"
            return not negated
        is_open = is_cut_short(lead) or (ends_open(lead) and takes_a_clause(syntax.lemmas[-1]))
        return negated and (is_open or bool(classes & {"truth", "proof", "supposition"}))
    reverses = "prohibition" in classes or ("slip" in classes and item is Form.COMMAND)
    if negated and any(lemma in ("forget", "fail", "hesitate", "miss") for lemma in syntax.lemmas):
        return False
    return negated != reverses if "avoid" not in syntax.lemmas else not _is_a_purpose(syntax)


def _is_a_purpose(syntax: Syntax) -> bool:
    """Under "How to avoid mould" stands what to do, and under "What to avoid" what not to."""
    verb = syntax.lemmas.index("avoid")
    return any(syntax.is_word(token) for token in range(verb + 1, len(syntax))) and (
        not placeholder_of(syntax) and syntax.form(verb - 1) == "to"
    )


def _is_headed_by(syntax: Syntax, *names: str) -> bool:
    """Whether such a word is what the lead is about. "Pro plan" names a product, not a plan."""
    return any(
        classes_of(syntax, [token]).intersection(names)
        and syntax.deps[token] != "compound"
        and not (syntax.lemmas[token] in ("plan", "claim", "version") and _is_named(syntax, token))
        for token in range(len(syntax))
    )


def _is_named(syntax: Syntax, noun: int) -> bool:
    is_numbered = noun + 1 < len(syntax) and syntax.tags[noun + 1] == "CD"
    modifiers = syntax.dependents(noun, "compound", "amod", "nmod")
    return syntax.tags[noun].startswith("NN") and (bool(modifiers) or is_numbered)


def _is_someone_speaking(syntax: Syntax) -> bool:
    """As in "The witness said". What "The manual says" is the source's own word."""
    return any(
        "saying" in classes_of(syntax, [verb]) and not _is_a_document(syntax, subject)
        for verb in filter(syntax.is_verb, range(len(syntax)))
        for subject in syntax.dependents(verb, *SUBJECTS)
    )


def _is_a_document(syntax: Syntax, noun: int) -> bool:
    return "section" in classes_of(syntax, [noun]) or syntax.forms[noun] in ("we", "you")


def _is_topical(syntax: Syntax, token: int, terms: Collection[str]) -> bool:
    tag, lemma = syntax.tags[token], syntax.lemmas[token]
    classes = classes_of(syntax, [token])
    if is_negated(syntax, [token]) or syntax.forms[token] == "?":
        return False
    if classes & {"section", "actuality"} or not syntax.is_word(token) or tag in _GRAMMAR:
        return True
    if classes & _UNSETTLING:
        return False
    if tag.startswith("NN"):
        return stem(lemma) in terms or _names_a_topic(syntax, token)
    if tag == "VBG":
        return sort_of(lemma, "v") not in ("communication", "cognition", "emotion")
    if tag == "JJ":
        return lemma not in ("old", "common") and not is_warning(grant(Use.THING, lemma))
    return lemma in ("of", "and", "here", "as", "in") or syntax.forms[token] in ("is", "are", "'s")


def _names_a_topic(syntax: Syntax, noun: int) -> bool:
    """Under the name of some people, as "Critics", may stand their words."""
    sorts = sorts_of(syntax.lemmas[noun], "n")
    if not sorts:
        return syntax.words[noun][0].isupper()
    if syntax.deps[noun] == "compound":
        return sorts[0] not in MENTAL
    is_a_party = sorts[0] == "person" and (syntax.tags[noun] != "NNP" or len(syntax) == 1)
    return (
        sorts[0] in _TOPICS and not is_a_party and (sorts[0] in _THINGS or MENTAL.isdisjoint(sorts))
    )


def _supposes(syntax: Syntax) -> bool:
    """As "Imagine a town", "Let's say that it rains" and "What if it rained?" do."""
    opening = [form for form in syntax.forms[:5] if form not in ("now", ",", "just", "but")]
    is_proposed = opening[:1] == ["let"]
    first = "".join(opening[2:3] if is_proposed else opening[:1])
    verbs = ("suppose", "supposing", "imagine", "assume", "pretend", "hypothetically", "say")
    is_pictured = first in ("picture", "consider", "envision") and syntax.tags[1:2] == ("DT",)
    return first in verbs or is_pictured or opening[:2] in (["what", "if"], ["fast", "forward"])


def _points_ahead(syntax: Syntax) -> bool:
    has_placeholder = any(syntax.forms[token] != "these" for token in placeholder_of(syntax))
    is_following = has_placeholder and {"following", "below"} & set(syntax.forms)
    is_as_follows = syntax.forms[-3:-1] == ["as", "follows"]
    return (
        bool(is_following)
        or syntax.forms[0] in _POINTERS
        or "follows" in syntax.forms[:3]
        or is_as_follows
    )


def _speaks_of_words(syntax: Syntax) -> bool:
    """Whether any word of it is about saying or thinking, or negates."""
    words = range(len(syntax))
    sorts = {sort_of(syntax.lemmas[t], "v" if syntax.is_verb(t) else "n") for t in words}
    is_marked = classes_of(syntax, words) & (_UNSETTLING | {"saying"})
    return bool(is_marked or sorts & MENTAL) or is_negated(syntax, words)


def _brings_up_a_tale(syntax: Syntax, noun: int) -> bool:
    """As "Ann had a dream" does. The tale is told next, unless a clause of its own tells it."""
    is_argument = syntax.deps[noun] in ("dobj", "attr", *SUBJECTS)
    is_main = is_argument and syntax.heads[noun] in roots(syntax)
    if syntax.tags[noun] != "NN" or not is_main or len(syntax) > _LONGEST_INTRODUCTION:
        return False
    classes = classes_of(syntax, [noun])
    is_unreal = "supposition" in classes and syntax.lemmas[noun] in word_class("unreal setting")
    is_told = "that" in syntax.forms[noun:]
    articles = {syntax.forms[token] for token in syntax.dependents(noun, "det", "poss")}
    is_new = bool(articles) and articles.isdisjoint({"the", "that", "every", "each", "no", "some"})
    is_new = is_new and (syntax.deps[noun] not in SUBJECTS or not articles.isdisjoint({"a", "an"}))
    is_predicate = syntax.deps[noun] == "attr" and syntax.forms[0] not in ("there", "here")
    is_tale = is_unreal or bool(classes & {"falsehood", "hearsay"})
    return is_tale and is_new and not is_told and not is_predicate


def _opens_in_fiction(syntax: Syntax) -> bool:
    """As "In the novel, ..." and "According to Bob, ..." do."""
    opening = syntax.lemmas[: syntax.forms.index(",")] if "," in syntax.forms else ()
    is_unreal = syntax.forms[0] == "in" and not word_class("unreal setting").isdisjoint(opening)
    return is_unreal or syntax.forms[0] == "according"
