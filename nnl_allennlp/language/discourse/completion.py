"""Makes a statement of a fragment, from the heading, the lead-in or the speaker above it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from nnl_allennlp.language.discourse.forms import Form, form_of
from nnl_allennlp.language.discourse.phrases import as_sentence, words_of
from nnl_allennlp.language.discourse.references import GENDERS, GUESSED_REFERENCE, is_plural
from nnl_allennlp.language.knowledge.clause_verbs import takes_a_clause
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.clauses import roots
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.storage.resources import open_wordnet
from nnl_allennlp.language.text.sentence import MarkedSentence
from nnl_allennlp.logic.doubts import Doubt

JOINED_LIST = "joined list"

_LONGEST_SUBJECT = 8  # tokens of a heading that may be the subject of what stands under it
_OPEN_TAGS = ("IN", "TO", "MD", "WRB", "WDT", "CC", "DT", "PRP$")
_OPEN_WORDS = ("not", "never", "always", "please", "including", "only", "also", "that", "no")
_MODIFIERS = ("det", "amod", "compound", "nummod")
_LIST_ENDINGS = ("and", "or", ";", ",")
_DENIALS = {Form.STATEMENT: "it is not true that", Form.COMMAND: "do not"}
_THIRD_PERSON = {"am": "is", "have": "has", "do": "does", "go": "goes"}
_PLURAL = {"is": "are", "has": "have", "was": "were", "does": "do"}
_SINGULAR = {plural: singular for singular, plural in _PLURAL.items()}


@dataclass(frozen=True, slots=True)
class Completion:
    """A `sentence` that says on its own what a text says in its place. It is always a guess."""

    sentence: str
    assumption: str
    doubt: Doubt


def under_heading(heading: str, fragment: str, marker: SentenceMarker) -> Completion | None:
    """A predicate, said of its heading: "Rugs" and "Covered for 5 years." make "Rugs are ..."."""
    above, below = marker.mark([heading.rstrip(": "), fragment])
    if not (words := _said_of(above, below)):
        return None
    topic = str(above.sentence)
    doubt = Doubt(GUESSED_REFERENCE, f"“{fragment}” may be said of something other than “{topic}”.")
    return Completion(as_sentence([*words, "."]), f"“{fragment}” is said of “{topic}”.", doubt)


def under_lead_in(lead_in: str, item: str, marker: SentenceMarker) -> Completion | None:
    """An item joined to the line that leads into it: "Do not:" and "Go." make "Do not go."."""
    above, below = marker.mark([lead_in.rstrip(": "), item])
    words = _in_the_gap(above, below) or _run_on(above, below) or _said_of(above, below)
    if not (words := words or _among(above, below)):
        return None
    doubt = Doubt(JOINED_LIST, f"“{lead_in}” may hold of its list as a whole, not of each item.")
    return Completion(as_sentence([*words, "."]), f"“{item}” completes “{lead_in}”", doubt)


def under_title(title: str, sentence: str) -> Completion:
    """A sentence with its heading before it, as a claim under a heading is read."""
    doubt = Doubt(GUESSED_REFERENCE, f"“{sentence}” may be about something other than “{title}”.")
    return Completion(f"{title}: {sentence}", f"“{sentence}” is said of “{title}”.", doubt)


def as_denied(text: str, setting: str, marker: SentenceMarker) -> Completion | None:
    """What a `setting` such as "Myths" makes of a statement or a command: its denial."""
    [marked] = marker.mark([text])
    if not (opening := _DENIALS.get(form_of(marked))):
        return None
    doubt = Doubt(JOINED_LIST, f"“{setting}” may deny only a part of “{text}”")
    sentence = as_sentence([opening, *_item_words(marked), "."])
    return Completion(sentence, f"“{setting}” denies “{text}”", doubt)


def as_spoken_by(speaker: str, sentence: str, marker: SentenceMarker) -> Completion | None:
    """A turn with its speaker for "I" and "my": "I've paid." becomes "The customer has paid."."""
    [marked] = marker.mark([sentence])
    syntax = syntax_of(marked.sentence)
    if not {"i", "my", "me"} & set(syntax.forms) or '"' in syntax.forms:
        return None
    name = f"the {speaker.lower()}" if _is_a_role(speaker) else speaker
    words = [_in_third_person(syntax, token, name) for token in range(len(syntax))]
    doubt = Doubt(GUESSED_REFERENCE, f"“I” may stand for someone other than {name}.")
    return Completion(as_sentence(words), f"“I” stands for {name}.", doubt)


def ends_open(marked: MarkedSentence) -> bool:
    """Whether its last word calls for more, as in "You must not", "Stop if" and "It includes"."""
    syntax = syntax_of(marked.sentence)
    last = max((t for t in range(len(syntax)) if syntax.is_word(t)), default=0)
    is_verb = syntax.tags[last] in ("VB", "VBZ", "VBP") and syntax.forms[last] != "follows"
    return (is_verb and len(syntax) > 1) or syntax.forms[last] == "avoid" or is_cut_short(marked)


def is_cut_short(marked: MarkedSentence) -> bool:
    """Whether no sentence can end as it does: "It is not true that", "Nobody believes"."""
    syntax = syntax_of(marked.sentence)
    last = max((t for t in range(len(syntax)) if syntax.is_word(t)), default=0)
    if syntax.forms[last] in _OPEN_WORDS or syntax.tags[last] in _OPEN_TAGS:
        return True
    is_verb = syntax.is_verb(last) and bool(syntax.dependents(last, *SUBJECTS))
    return is_verb and takes_a_clause(syntax.lemmas[last])


def placeholder_of(syntax: Syntax) -> set[int]:
    """The phrase that stands for a list to come: "the following items", "these", "those below"."""
    for token, form in enumerate(syntax.forms):
        is_following = form == "following" and syntax.form(token - 1) == "the"
        is_below = form == "below" and not syntax.children[token]
        if is_following or is_below or form == "these":
            noun = syntax.heads[token] if syntax.deps[token] in ("amod", "det", "advmod") else token
            if noun == token or not syntax.is_verb(noun):
                return {token, noun, *syntax.subtree(*syntax.dependents(noun, *_MODIFIERS))}
    return set()


def _in_the_gap(lead_in: MarkedSentence, item: MarkedSentence) -> list[str]:
    """Puts an item in its placeholder: "Gift cards" in "The following cannot be returned"."""
    syntax = syntax_of(lead_in.sentence)
    gap = placeholder_of(syntax)
    if not gap or form_of(item) is not Form.NOUN_PHRASE:
        return []
    before, after = words_of(lead_in, range(min(gap))), list(lead_in.words[max(gap) + 1 :])
    if after and not before:
        after[0] = (_PLURAL if _is_several(item) else _SINGULAR).get(after[0], after[0])
    return [*before, *_item_words(item), *after]


def _run_on(lead_in: MarkedSentence, item: MarkedSentence) -> list[str]:
    """Continues the lead-in: "Do not" with "Drive", and "If you cancel" with "You pay"."""
    is_clause = form_of(item) in (Form.STATEMENT, Form.COMMAND)
    if is_clause and form_of(lead_in) is Form.CIRCUMSTANCE and not is_cut_short(lead_in):
        return [*lead_in.words, ",", *_item_words(item)]
    return [*lead_in.words, *_item_words(item)] if ends_open(lead_in) else []


def _said_of(heading: MarkedSentence, fragment: MarkedSentence) -> list[str]:
    if len(heading.words) > _LONGEST_SUBJECT or form_of(heading) is not Form.NOUN_PHRASE:
        return []
    form, (first, *rest) = form_of(fragment), _item_words(fragment) or [""]
    if ":" in rest:  # "Updated: 3 March" has a subject of its own
        return []
    if form is Form.DESCRIPTION:
        return [*heading.words, "are" if _is_several(heading) else "is", first.lower(), *rest]
    if form is Form.VERB_PHRASE:
        verb = first.lower()
        if _is_several(heading) and fragment.sentence.tags[0] == "VBZ":
            verb = _PLURAL.get(verb, fragment.sentence.lemmas[0])
        return [*heading.words, verb, *rest]
    return []


def _among(lead_in: MarkedSentence, item: MarkedSentence) -> list[str]:
    """Counts an item among a plural: "Side effects include nausea"."""
    are_nouns = form_of(lead_in) is form_of(item) is Form.NOUN_PHRASE
    if not are_nouns or not _is_several(lead_in) or ":" in item.words:
        return []
    return [*lead_in.words, "include", *_item_words(item)]


def _is_several(phrase: MarkedSentence) -> bool:
    syntax = syntax_of(phrase.sentence)
    noun = roots(syntax)[0]
    return is_plural(syntax, noun) or syntax.tags[noun] == "VBZ"  # "Lamps" alone may pass for one


def _item_words(item: MarkedSentence) -> Sequence[str]:
    """Without the "; and" that joins it to the next item."""
    words = words_of(item)
    while words and words[-1] in _LIST_ENDINGS:
        words.pop()
    return words


def _is_a_role(speaker: str) -> bool:
    """As "Agent" is, and "John" is not."""
    senses = open_wordnet().synsets(speaker.lower(), "n")[:2]
    is_common = any(s.lexname() == "noun.person" and not s.instance_hypernyms() for s in senses)
    return is_common and speaker.lower() not in GENDERS


def _in_third_person(syntax: Syntax, token: int, name: str) -> str:
    form = syntax.forms[token]
    if form in ("i", "me", "my"):
        return f"{name}'s" if form == "my" else name
    verb = syntax.heads[token] if syntax.deps[token] in ("aux", "auxpass") else token
    has_i = any(syntax.forms[subject] == "i" for subject in syntax.dependents(verb, *SUBJECTS))
    if has_i and syntax.tags[token] == "VBP":
        return _THIRD_PERSON.get(form, f"{form}s")
    return form if has_i and syntax.words[token].startswith("'") else syntax.words[token]
