"""A bound may measure something, restrict a rule or set a limit. Only a measurement widens.

"The parcel came within 10 days" gives "within 30 days". "Returns made within 10 days are free" does
not, and neither does "You may return it within 10 days".
"""

from __future__ import annotations

from itertools import takewhile

from nnl_allennlp.language.knowledge.grants import Use, is_granted
from nnl_allennlp.language.knowledge.judgement import Judgement, by_rule
from nnl_allennlp.language.knowledge.quantities import LEMMAS, QuantityDoubt
from nnl_allennlp.language.knowledge.sorts import is_common_noun, is_tangible, sort_of
from nnl_allennlp.language.parsing.clauses import ancestors, determiners_of, verb_above
from nnl_allennlp.language.parsing.syntax import SUBJECTS, Syntax
from nnl_allennlp.language.text.stems import is_stop_word
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.proving.rules.quantity_places import Placed, is_general, predicate_of

_OTHER_CASES = by_rule(Relation.INDEPENDENCE, "threshold")
_FEWER_CASES = by_rule(Relation.FORWARD_ENTAILMENT, "narrower rule").doubted(
    QuantityDoubt.STATED_LIMIT("A rule usually holds of every case within its bound.")
)
_WHOLE_ALLOWANCE = QuantityDoubt.STATED_LIMIT("A stated limit is usually all that is allowed.")
_MAY_BE_A_RULE = QuantityDoubt.THRESHOLD(
    "The figure may say where a rule applies, and then it cannot be changed."
)
_RESTRICTIONS = ("prep", "acl", "relcl", "amod", "appos", "npadvmod")
_CLAUSE_OPENERS = (",", ":", "CC", "WDT", "WP", "WRB")
_UPPER, _LOWER = {"<", "<="}, {">", ">="}


def relate_bounds(old: Placed, new: Placed, judgement: Judgement) -> Judgement:
    """What becomes of the relation of two values in an upward place, if either is a bound."""
    noun = _restricted_noun(old)
    is_a_rule = _is_a_condition(old) or _is_in_a_reduced_relative(old)
    if is_a_rule or (noun is not None and _is_said_of_all(old.syntax, noun)):
        return _FEWER_CASES if judgement.relation is Relation.REVERSE_ENTAILMENT else _OTHER_CASES
    if noun is not None:
        return judgement if _is_one_thing(old.syntax, noun) else judgement.doubted(_MAY_BE_A_RULE)
    if _is_an_allowance(old):
        return _of_an_allowance(old, new, judgement)
    if old.quantity.is_bounded and _is_required(old):
        is_widened = judgement.relation is Relation.FORWARD_ENTAILMENT
        return _OTHER_CASES if is_widened else judgement.doubted(_MAY_BE_A_RULE)
    return judgement if _is_a_measurement(old) else judgement.doubted(_MAY_BE_A_RULE)


def _is_a_measurement(placed: Placed) -> bool:
    """It tells of one occasion, or is what its verb states: "weighs over 5 kg", "is below 0"."""
    syntax, (*phrase, verb) = placed.syntax, placed.path
    if placed.is_under("obligation") or placed.is_under("permission"):
        return False
    if placed.is_in_subject:  # "over 200 people work here", but "over 3 absences get you fired"
        is_a_cause = is_general(syntax, verb) or bool(syntax.dependents(verb, "dobj"))
        return not is_a_cause or _is_an_agent(syntax, phrase[-1])
    if _names_a_threshold(placed):
        return False
    if not placed.quantity.is_bounded:
        return True
    is_led = any(syntax.deps[token] == "prep" for token in phrase[1:])
    if not is_general(syntax, verb):  # "deleted accounts after over 90 days" may tell of a policy
        parties = syntax.dependents(verb, "dobj", *SUBJECTS)
        return not (is_led and any(_is_bare_plural(syntax, party) for party in parties))
    if syntax.lemmas[verb] == "be":  # but not "obesity is a BMI over 30"
        is_described = any(syntax.tags[t][:2] == "NN" and t < placed.quantity.start for t in phrase)
        return not (is_described or syntax.dependents(verb, "acomp"))
    is_object = all(syntax.deps[token] != "prep" for token in phrase)
    return is_object and syntax.lemmas[verb] in LEMMAS["stating"]


def _names_a_threshold(placed: Placed) -> bool:
    """As in "the pass mark is at least 60%" and "you have under 10 days to appeal"."""
    syntax, verb = placed.syntax, placed.path[-1]
    subjects = syntax.dependents(verb, *SUBJECTS)
    words = [word for subject in subjects for word in (subject, *syntax.children[subject])]
    is_time_allowed = syntax.lemmas[verb] == "have" and syntax.form(placed.quantity.end) == "to"
    if placed.words[0] == "within" and placed.quantity.dimension == "time":
        is_time_allowed |= is_general(syntax, verb)  # "returns are within 10 days"
    return is_time_allowed or any(syntax.lemmas[word] in LEMMAS["threshold"] for word in words)


def _is_bare_plural(syntax: Syntax, noun: int) -> bool:
    return syntax.tags[noun] == "NNS" and not determiners_of(syntax, noun)


def _is_an_agent(syntax: Syntax, noun: int) -> bool:
    """Whether it names things, beings or groups, as "half of the firms" does."""
    for preposition in syntax.dependents(noun, "prep"):
        if syntax.forms[preposition] == "of":
            noun = next(iter(syntax.dependents(preposition, "pobj")), noun)
    return is_tangible(syntax, noun) or sort_of(syntax.lemmas[noun], "n") == "group"


def _restricted_noun(placed: Placed) -> int | None:
    """The noun of "orders over $50" or "a bag that weighs over 20 kg", but not "a fee of $50"."""
    syntax, start = placed.syntax, placed.quantity.start
    before = start - 1 - (syntax.form(start - 1) in ("of", "with", "aged", "worth"))
    if before >= 0 and _is_bare_plural(syntax, before):
        return before  # wherever the parse hangs the bound
    for token in ancestors(syntax, placed.top):
        noun = syntax.heads[token]
        if syntax.deps[token] in _RESTRICTIONS and noun < start and is_common_noun(syntax, noun):
            is_its_amount = syntax.forms[token] == "of" and syntax.deps[noun] not in SUBJECTS
            if not is_its_amount and syntax.deps[noun] not in ("attr", "ROOT"):
                return noun
    return None


def _is_a_condition(placed: Placed) -> bool:
    """As in "spending over $100 earns points", "over 5 mg kills" and "rings above 80 degrees"."""
    syntax, quantity, verb = placed.syntax, placed.quantity, placed.path[-1]
    subjects = [t for t in ancestors(syntax, placed.top) if syntax.deps[t] in SUBJECTS]
    main = syntax.heads[subjects[-1]] if subjects else verb
    if not quantity.is_bounded or not is_general(syntax, main) or quantity.dimension == "share":
        return False
    if not subjects:
        if _is_appraised(syntax, verb) or syntax.form(quantity.start - 1) == "after":
            return True
        is_a_position = sort_of(syntax.lemmas[verb], "v") in ("motion", "stative", "possession")
        return syntax.forms[quantity.start] in ("above", "below") and not is_a_position
    is_own = quantity.start <= subjects[-1] < quantity.end and not quantity.is_count
    is_causal = syntax.lemmas[main] in LEMMAS["consequence"] and not _has_an_article(placed)
    return is_own or is_causal or syntax.tags[subjects[-1]] == "VBG"


def _is_in_a_reduced_relative(placed: Placed) -> bool:
    """As in "tickets bought within 7 days are free", where "bought" may be parsed as finite."""
    syntax, verb, end = placed.syntax, placed.path[-1], placed.quantity.end
    is_after_its_noun = verb - 1 in syntax.dependents(verb, "nsubj") and verb < end
    if not is_after_its_noun or syntax.tags[verb] not in ("VBD", "VBN"):
        return False
    if not placed.quantity.is_bounded or not is_common_noun(syntax, verb - 1):
        return False
    rest = list(takewhile(lambda t: syntax.tags[t] not in _CLAUSE_OPENERS, range(end, len(syntax))))
    if any(syntax.deps[token] == "mark" for token in rest):
        return False
    if any(syntax.tags[token] in ("VBZ", "VBP", "VBD", "MD") for token in rest):
        return True
    # The tagger then takes the true verb for a noun or a participle: "... 30 days cost nothing".
    has_more = bool(rest[2:]) and not placed.quantity.is_count
    return (
        has_more and not is_stop_word(syntax.forms[end]) and bool(sort_of(syntax.forms[end], "v"))
    )


def _is_appraised(syntax: Syntax, verb: int) -> bool:
    """As "take" is in "it is dangerous to take over 4 g"."""
    return syntax.deps[verb] == "xcomp" and bool(syntax.dependents(syntax.heads[verb], "acomp"))


def _has_an_article(placed: Placed) -> bool:
    return any(placed.syntax.dependents(token, "det", "poss") for token in placed.path[:-1])


def _is_one_thing(syntax: Syntax, noun: int) -> bool:
    """As in "Ann bought a bag that weighs over 20 kg". "A bag over 20 kg paid" may mean any."""
    determiners = determiners_of(syntax, noun)
    may_be_any = syntax.deps[noun] in SUBJECTS and determiners <= {"a", "an"}
    is_one = syntax.tags[noun] == "NN" and bool(determiners) and not may_be_any
    return is_one and not is_general(syntax, verb_above(syntax, noun))


def _is_said_of_all(syntax: Syntax, noun: int) -> bool:
    """Whether the clause states a rule about every such thing, and not an event with some."""
    determiners, verb = determiners_of(syntax, noun), verb_above(syntax, noun)
    if determiners - ({"the", "those"} if syntax.tags[noun] == "NNS" else {"a", "an"}):
        return False
    is_subject = syntax.deps[noun] in SUBJECTS or noun < verb or not syntax.is_verb(verb)
    is_ruled = not LEMMAS["ruling"].isdisjoint(predicate_of(syntax, verb))
    if not is_general(syntax, verb):
        if syntax.tags[noun] != "NNS":  # "payment within 10 days earned a discount"
            return is_subject and syntax.tags[noun] == "NN" and not determiners
        is_picked_out = bool(determiners or syntax.dependents(noun, "acl", "relcl"))
        return is_ruled or (is_subject and is_picked_out)
    is_of_kinds = not (determiners or is_granted(Use.BARE_OBJECT, syntax.lemmas[verb]))
    is_presented = bool(syntax.dependents(verb, "expl")) and syntax.deps[noun] != "pobj"
    return is_subject or is_ruled or (is_of_kinds and not is_presented)


def _is_an_allowance(placed: Placed) -> bool:
    """As in "may take up to 4", "holds up to 8" and "are accepted within 30 days"."""
    syntax, verb = placed.syntax, placed.path[-1]
    if placed.is_under("permission"):
        return placed.quantity.is_bounded
    is_ruled = not LEMMAS["ruling"].isdisjoint(predicate_of(syntax, verb))
    is_ruled = is_ruled and placed.quantity.is_bounded and not placed.is_in_subject
    return syntax.forms[placed.quantity.start] == "up" or (is_ruled and is_general(syntax, verb))


def _of_an_allowance(old: Placed, new: Placed, judgement: Judgement) -> Judgement:
    """To say "you may take up to 4" grants no fifth, although 4 is less than 5."""
    bounds = {old.quantity.bound, new.quantity.bound}
    if not (bounds <= _UPPER or bounds <= _LOWER):
        return judgement.doubted(_MAY_BE_A_RULE)
    if old.syntax.form(old.quantity.end) in (
        "before",
        "prior",
        "ahead",
    ):  # a notice counts backwards
        return _OTHER_CASES
    if judgement.relation is Relation.REVERSE_ENTAILMENT:
        return by_rule(Relation.FORWARD_ENTAILMENT, "limit").doubted(_WHOLE_ALLOWANCE)
    if bounds <= _LOWER:
        return _OTHER_CASES
    return by_rule(Relation.ALTERNATION, "limit").doubted(_WHOLE_ALLOWANCE)


def _is_required(placed: Placed) -> bool:
    """As in "must be paid within 10 days", "is due by March 3" and "reply within 5 days"."""
    syntax, verb = placed.syntax, placed.path[-1]
    is_main = syntax.deps[verb] == "ROOT" and syntax.tags[verb] in ("VB", "VBP")
    if is_main and not syntax.dependents(verb, "expl", *SUBJECTS):
        return True
    predicate = predicate_of(syntax, verb)
    is_named = not placed.is_in_subject and not LEMMAS["obligation"].isdisjoint(predicate)
    return is_named or placed.is_under("obligation")
