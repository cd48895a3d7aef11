"""Takes a question apart, so that its answer can be put in its place."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from nnl_allennlp.language.knowledge.wordnet_entries import look_up
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax, syntax_of
from nnl_allennlp.language.text.sentence_breaks import sentence_spans
from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.verifying.claims.vocabulary import topic_stems

BE = ("is", "are", "was", "were", "am")
DO = ("do", "does", "did")
_MODALS = ("can", "could", "may", "might", "must", "shall", "should", "will", "would")
AUXILIARIES = (*BE, *DO, "has", "have", "had", *_MODALS)
_WH_WORDS = ("what", "which", "who", "whom", "whose", "when", "where", "why", "how")
_PRONOUNS = ("i", "you", "he", "she", "it", "we", "they", "there")
_OTHER_PERSON = {
    **{"i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "am": "are"},
    **{"you": "we", "your": "our", "we": "you", "our": "your", "us": "you"},
}
_SECOND_QUESTION = re.compile(rf" and (?:{'|'.join(_WH_WORDS)})\b")
_REQUEST = re.compile(
    r"^(?:(?:hi|hello|hey|so|and|also|please|ok|okay)\b\W+)*"
    r"(?P<embedding>(?:(?:can|could|would) you (?:please )?)?(?:tell me|confirm|let me know) "
    r"|do you know |I(?:'d| would)? (?:like|want|need) to know |I wonder )?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Question:
    """Its words in the order of a statement, as the one who answers would say them.

    "How long do you keep files?" has `asked` "how long", `subject` "we", `auxiliary` "do" and
    `predicate` "keep files". `gap` is where in the predicate the answer belongs.
    """

    asked: tuple[str, ...]  # empty, if the answer is yes or no
    subject: tuple[str, ...]  # empty, if that is what is asked
    auxiliary: str
    predicate: tuple[str, ...]
    gap: int


def last_question(text: str) -> str:
    """The sentence of a message that asks."""
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    return next((s for s in reversed(sentences) if s.endswith("?")), sentences[-1])


def read_question(text: str, marker: SentenceMarker) -> Question | None:
    """None for what is not built as a question, such as the words of a search."""
    request = next(_REQUEST.finditer(text))
    text = re.sub(
        r"(?i)^(what|who|where|when|how)'s", r"\1 is", text[request.end() :].rstrip("?. ")
    )
    if not any(map(str.isalpha, text)) or _SECOND_QUESTION.search(text):
        return None
    if request["embedding"] and (clause := re.match(r"(?:if|whether|that) (.+)", text)):
        return _uninverted(_parse(f"{clause[1]}.", marker))
    syntax = _parse(f"{text}?", marker)
    verb = next((t for t in range(len(syntax)) if _is_finite(syntax, t)), None)
    if verb is None:
        return None
    if verb and not any(form in _WH_WORDS for form in syntax.forms[:2]):
        return _after_opening_phrase(syntax, marker)
    return _inverted(syntax, verb)


def with_choice(text: str, answer: str, marker: SentenceMarker) -> str | None:
    """A question that offers alternatives, with only the one that is chosen.

    "Is it red or blue?" and "Blue." make "Is it blue?". None if the answer is neither.
    """
    syntax, said = _parse(text, marker), topic_stems(answer)
    if syntax.forms.count("or") != 1 or not said:
        return None
    middle = syntax.forms.index("or")
    first, second = syntax.words[:middle], syntax.words[middle + 1 :]
    alike = (t for t in range(middle - 1, 1, -1) if syntax.tags[t] == syntax.tags[middle + 1])
    start = next(alike, middle - 1)
    start = start if middle - start <= len(second) else middle - 1
    if said <= topic_stems(" ".join(second)):
        return join_words([*first[:start], *second])
    return join_words([*first, "?"]) if said <= topic_stems(" ".join(first[start:])) else None


def _parse(text: str, marker: SentenceMarker) -> Syntax:
    return syntax_of(marker.mark([text[0].upper() + text[1:]])[0].sentence)


def _is_finite(syntax: Syntax, token: int) -> bool:
    is_tensed = syntax.tags[token] in ("VBZ", "VBD", "VBP", "MD") and token > 0
    next_is_auxiliary = syntax.form(token + 1) in AUXILIARIES  # "Which plans are…"
    return syntax.forms[token] in AUXILIARIES or (is_tensed and not next_is_auxiliary)


def _after_opening_phrase(syntax: Syntax, marker: SentenceMarker) -> Question | None:
    """As in "If I cancel, do I get a refund?", whose condition goes to the end."""
    if "," not in syntax.forms:
        return _uninverted(syntax)
    comma = syntax.forms.index(",")
    question = read_question(" ".join(syntax.words[comma + 1 :]), marker)
    if question is None:
        return None
    opening = (syntax.forms[0], *_words(syntax, 1, comma))
    return replace(question, predicate=(*question.predicate, *opening))


def _uninverted(syntax: Syntax) -> Question | None:
    """As in "The pool is open?"."""
    verb = next((t for t in range(1, len(syntax)) if _is_finite(syntax, t)), None)
    if verb is None:
        return None
    subject, end = _words(syntax, 0, verb), len(syntax) - 1
    if syntax.forms[verb] in AUXILIARIES:
        return Question((), subject, _auxiliary(syntax, verb), _words(syntax, verb + 1, end), 0)
    support = {"VBZ": "does", "VBD": "did"}.get(syntax.tags[verb], "do")
    return Question((), subject, support, (syntax.lemmas[verb], *_words(syntax, verb + 1, end)), 0)


def _inverted(syntax: Syntax, verb: int) -> Question | None:
    asked, end = tuple(syntax.forms[:verb]), len(syntax) - 1
    start = verb + 1 + (syntax.form(verb + 1) == "not" and not asked)  # "Isn't it…?" asks if it is
    if asked and _asks_for_the_subject(syntax, verb):
        return Question(asked, (), "", _words(syntax, verb, end), 0)
    middle = _end_of_subject(syntax, verb, start, bool(asked))
    if middle is None:
        return None
    subject, predicate = _words(syntax, start, middle), _words(syntax, middle, end)
    return Question(
        asked, subject, _auxiliary(syntax, verb), predicate, _gap(syntax, middle) - middle
    )


def _asks_for_the_subject(syntax: Syntax, verb: int) -> bool:
    """As "Who signed?" and "Which plan is free?" do, and "What is the fee?" does not."""
    following = syntax.tags[verb + 1]
    if syntax.forms[verb] not in AUXILIARIES or syntax.form(verb + 1) == "not":
        return True
    if (
        syntax.forms[0] in ("when", "where", "why")
        or syntax.forms[0] == "how"
        and syntax.form(1) not in ("many", "much")
    ):
        return False
    if syntax.forms[verb] in ("has", "have", "had"):
        return syntax.form(verb + 1) not in _PRONOUNS and "VBN" not in syntax.tags[verb + 2 :]
    if syntax.forms[verb] not in BE:
        return syntax.forms[verb] in _MODALS and following == "VB"
    if syntax.forms[verb - 1] == "much" and following != "VBN":  # "How much is shipping?"
        return False
    is_modifier = syntax.deps[verb + 1] in ("amod", "compound", "nsubj", "nsubjpass")
    return following.startswith(("VB", "JJ", "IN", "RB")) and not is_modifier


def _end_of_subject(syntax: Syntax, verb: int, start: int, is_wh: bool) -> int | None:
    end = len(syntax) - 1
    if syntax.form(start) in _PRONOUNS:
        return start + 1
    if syntax.forms[verb] not in BE:
        return _main_verb(syntax, start + 1, end)
    for token in range(start + 1, end):
        is_participle = (
            syntax.tags[token] in ("VBN", "VBG", "VBD") and syntax.tags[token - 1] != "DT"
        )
        if is_participle and (syntax.deps[token] in ("ROOT", "acl") or token == end - 1):
            return token
    if is_wh:
        is_stranded = syntax.tags[end - 1] in ("IN", "JJ") and end - 1 > start
        adjectives = (t for t in range(start + 1, end) if syntax.deps[t] == "acomp")
        return next(adjectives, end - is_stranded)
    subjects = [t for t in range(start, end) if syntax.deps[t] in SUBJECTS]
    middle = max(syntax.subtree(subjects[0])) + 1 if subjects else end
    return middle if start < middle < end else _last_phrase(syntax, start, end)


def _main_verb(syntax: Syntax, start: int, end: int) -> int | None:
    """The tagger often takes it for a noun, as in "Do bikes cost extra?"."""
    after_noun = [
        t for t in range(start, end) if syntax.tags[t - 1] not in ("DT", "PRP$", "POS", "TO", "IN")
    ]
    tagged = (
        t
        for t in after_noun
        if syntax.tags[t] in ("VB", "VBP") or syntax.deps[t] == "ROOT" and syntax.is_verb(t)
    )
    possible = (
        t
        for t in reversed(after_noun)
        if syntax.tags[t] in ("NN", "JJ") and look_up(syntax.forms[t], "v")
    )
    verb = next(tagged, None) or next(possible, None)
    return verb - 1 if verb and verb > start and syntax.tags[verb - 1] == "RB" else verb


def _last_phrase(syntax: Syntax, start: int, end: int) -> int | None:
    """Where the parser took "the pool open on Sundays" for one noun phrase."""
    later = range(start + 1, end)
    opens = (
        t
        for t in later
        if syntax.tags[t] in ("JJ", "IN", "DT") and syntax.tags[t - 1].startswith("NN")
    )
    return next(opens, end - 1 if later else None)


def _gap(syntax: Syntax, start: int) -> int:
    """After a preposition that lacks its object, or else after the last verb of the main chain."""
    end = len(syntax) - 1
    lacks_an_object = syntax.tags[end - 2 : end] == ("TO", "VB") and syntax.forms[0] != "how"
    if syntax.tags[end - 1] in ("IN", "TO", "RP") or lacks_an_object:
        return end
    gap = min(start + 1, end)
    verbs = () if syntax.forms[1] == "long" else ("need", "have", "want")  # "have 30 days to pay"
    while gap < end and (
        syntax.tags[gap] in ("TO", "RP", "PRP") or syntax.tags[gap] in ("VB", "VBN")
    ):
        if syntax.tags[gap] == "TO" and syntax.lemmas[gap - 1] not in verbs:
            break
        gap += 1
    return gap


def _auxiliary(syntax: Syntax, verb: int) -> str:
    form = syntax.forms[verb]
    return "were" if form == "was" and "i" in syntax.forms else _OTHER_PERSON.get(form, form)


def _words(syntax: Syntax, start: int, end: int) -> tuple[str, ...]:
    def word(token: int) -> str:
        form = syntax.forms[token]
        if form == "you" and syntax.deps[token] in ("dobj", "pobj", "dative"):
            return "us"
        return (
            syntax.words[token]
            if syntax.words[token] == "US"
            else _OTHER_PERSON.get(form, syntax.words[token])
        )

    return tuple(map(word, range(start, end)))
