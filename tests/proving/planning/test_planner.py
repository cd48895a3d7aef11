"""What knowledge alone proves, with no network."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.language.knowledge.wordnet import link
from nnl_allennlp.language.marking.polarity import PolarityMarker
from nnl_allennlp.language.marking.sentences import SentenceMarker
from nnl_allennlp.language.parsing.parser import Parser
from nnl_allennlp.language.text.tables import read_rows, read_table
from nnl_allennlp.logic.checker import check_prediction
from nnl_allennlp.logic.proof import Step
from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.logic.writing import write_proof
from nnl_allennlp.proving.pairs import PairProver
from nnl_allennlp.proving.planning.planner import Planner, guess

PARSER, MARKER = Parser(), PolarityMarker()
E, C, N = "entailment", "contradiction", "neutral"


def plan(premise, hypothesis, entries=(), **settings):
    marked = [MARKER.mark(sentence) for sentence in PARSER.parse([premise, hypothesis])]
    return Planner(**settings).plan(*marked, [TermLexicon(entries)])


def label(*pair, **settings):
    labels = {guess(order).label for order in plan(*pair, **settings).narrow} - {N}
    return "/".join(labels) or N


def changes(*pair, **settings):
    return [move.edit for move in plan(*pair, **settings).narrow[0] if not move.edit.is_trivial]


@pytest.mark.parametrize(
    "premise, hypothesis, may_be_equal",
    [
        ("Ann painted the lake.", "Ann painted the hammer.", False),
        ("Ann left in 1991.", "Ann left in 1992.", False),
        ("Ann painted the lake.", "Ann painted the zorblet.", True),
    ],
)
def test_the_network_may_not_equate_what_is_known_to_differ(premise, hypothesis, may_be_equal):
    [edit] = changes(premise, hypothesis)
    assert (Relation.EQUIVALENCE in edit.judgement.alternatives) == may_be_equal


def test_in_one_scene_any_two_nouns_may_name_one_thing():
    [edit] = changes("Ann painted the lake.", "Ann painted the hammer.", same_scene=True)
    assert Relation.EQUIVALENCE in edit.judgement.alternatives


def test_two_denials_do_not_cover_all_cases():
    [order] = plan("Ann did not meet a man.", "Ann did not meet a woman.").narrow
    assert guess(order) is Relation.INDEPENDENCE


@pytest.mark.parametrize(
    "premise, hypothesis, expected",
    [
        ("No animals sleep.", "No cats sleep.", E),
        ("No cats sleep.", "No animals sleep.", N),
        ("Ann didn't buy a red car.", "Ann didn't buy a car.", N),
        ("Every dog barked.", "Some animal barked.", E),
        ("Every dog barked.", "Some poodle barked.", E),
        ("Exactly two dogs barked.", "Exactly two animals barked.", N),
        ("At least five guests left.", "At most three guests left.", C),
        ("She doesn't have any cats.", "She does not have a cat.", E),
        ("Ann did not see the dog.", "Ann did not see a dog.", N),
        ("Everyone but the cook left.", "Everyone but the old cook left.", N),
        ("Ann said she'd sing.", "Ann said she would sing.", E),
        ("Nobody is singing.", "A tall man is singing.", C),
        ("There is no one typing.", "Someone is typing.", C),
        ("The dog bit the man.", "The man bit the dog.", N),
        ("The chairwoman left.", "The chairman left.", C),
        ("A businessman left.", "A man left.", E),
        ("A human left.", "A woman left.", N),
        ("Ann sent the boy some books.", "Ann sent the girl some books.", C),
        ("The dog bit the man.", "The man was bitten by the dog.", E),
        ("The dog bit the man.", "The dog was bitten by the man.", N),
        ("The fish is eating.", "The fish is being eaten.", N),
        ("A poodle chased the cat.", "The cat was chased by a dog.", E),
        ("Yesterday, Ann sang loudly.", "Ann sang yesterday.", E),
        ("Ann bought apples and pears.", "Ann bought pears and apples.", E),
        ("Ann gave a coin to the waiter.", "Ann gave the waiter a coin.", E),
        ("Ann built a wall made of stone.", "Ann built a stone wall.", E),
        ("Ann sang or danced.", "Ann sang.", N),
        ("Nobody sang or danced.", "Nobody sang.", E),
        ("Ann is singing and is dancing.", "Ann is not singing and is not dancing.", C),
        ("Ann managed to leave.", "Ann left.", E),
        ("Ann did not manage to leave.", "Ann left.", C),
        ("Ann refused to leave.", "Ann left.", C),
        ("Ann did not refuse to leave.", "Ann left.", N),
        ("Ann hopes that Bob left.", "Bob left.", N),
        ("Ann knows that Bob left.", "Bob left.", E),
        ("Ann left if Bob sang.", "Ann left.", N),
        ("Ann ate nothing.", "Ann ate.", C),
        ("Ann saw a sea lion.", "Ann saw a lion.", N),
        ("Ann saw a picture of a dog.", "Ann saw a dog.", N),
        ("A dog is running.", "A man is running.", N),
        ("The door is open.", "The door is closed.", C),
        ("Rex is a dog.", "Rex is a horse.", C),
        ("Ann lives in New York.", "Ann lives in York.", N),
        ("Ann is 30 years old.", "Ann is 20 years old.", C),
        ("Ann is not alive.", "Ann is dead.", E),
        ("Ann didn't forget to lock the door.", "Ann locked the door.", E),
        ("Bob prevented Ann from leaving.", "Ann left.", C),
        ("Neither Bob nor Ann sang.", "Bob sang.", C),
        ("If Bob sings, Ann dances.", "If Bob sings, Ann does not dance.", N),
        ("Unless the actor slept, the judge ran.", "The actor slept.", N),
        ("The boy who chased the dog smiled.", "The dog smiled.", N),
        ("The judge heard the actors resigned.", "The judge heard the actors.", N),
        ("Every student read a book.", "A book was read by every student.", N),
        ("Ann lives in Lyon.", "Ann lives in France.", E),
    ],
)
def test_labels(premise, hypothesis, expected):
    assert label(premise, hypothesis) == expected


@pytest.mark.parametrize("left, symbol, right", read_rows("terms")[1:])
def test_each_closed_class_pair_is_found(left, symbol, right):
    [move] = plan(f"It went {left} town.", f"It went {right} town.").narrow[0][-1:]
    assert move.edit.judgement.relation.ascii == symbol


@pytest.mark.parametrize("row", read_table("everyday_names"), ids=lambda row: row["example"])
def test_the_example_of_each_everyday_name(row):
    assert link(row["example"], row["word"], "n").relation is Relation.FORWARD_ENTAILMENT


def test_a_relational_definition_names_no_kind():
    assert link("plate", "dish", "n").kind == "definition"
    assert link("grandfather", "father", "n") is None


def test_distant_vehicles_exclude_each_other():
    assert link("car", "ship", "n").relation is Relation.ALTERNATION


def test_an_edit_is_projected_through_the_operators_that_stand_at_its_turn():
    orders = plan("Every dog barked.", "Some animal barked.").narrow
    polarities = [[move.signature.polarity for move in order] for order in orders]
    assert polarities == [["up", "up"], ["down", "up"]]


def test_left_to_right_does_not_search():
    pair = "Every dog barked.", "Some poodle barked."
    assert label(*pair) == E
    assert label(*pair, search_orders=False) == N


def test_a_users_term_is_not_cut_at_the_words_it_shares():
    entries = [["type 1 diabetes", "|", "type 2 diabetes"]]
    [edit] = changes("Ann has type 1 diabetes.", "Ann has type 2 diabetes.", entries)
    assert (edit.spans, edit.judgement.source) == (((2, 5), (2, 5)), "lexicon")


def test_a_users_lexicon_wins_over_wordnet_and_matches_inflections():
    assert label("No animals bark.", "No dogs bark.", [["dog", "#", "animal"]]) == N


def test_a_users_term_entails_what_wordnet_puts_above_its_kind():
    assert label("A wug is sleeping.", "An animal is sleeping.", [["wug", "<", "dog"]]) == E
    assert label("An animal is sleeping.", "A wug is sleeping.", [["wug", "<", "dog"]]) == N


def test_wider_edits_are_offered_only_where_knowledge_leaves_the_pair_open():
    assert not plan("A tall man sings loudly.", "A person sings.").wide
    known = "A tall man is walking.", "A man is walking slowly."
    assert not plan(*known).wide
    assert [len(order) for order in plan(*known, same_scene=True).wide] == [1]


def test_a_negation_never_disappears_into_a_wider_edit():
    wide = plan(
        "The chef is not frying eggs in a pan.",
        "The chef is making breakfast in a zorb.",
        same_scene=True,
    ).wide
    assert "negation" in [move.edit.judgement.rule for move in wide[0]]


@pytest.mark.parametrize(
    "premise, hypothesis, between",
    [
        ("Ann did not sign the form.", "Ann signed the form on Friday.", ["Ann signed the form."]),
        ("Every bank is a company.", "Every bank is small.", []),
        ("Most surgeons work.", "Velma works.", ["Surgeons work."]),
        ("Neither Ann nor Bob sang.", "Bob sang.", []),
        ("Some women are dancing.", "A woman is dancing in the rain.", ["A woman is dancing."]),
        ("The milk is being drunk by a cat.", "The cat is eating some fish.", []),
    ],
)
def test_each_sentence_on_the_way_is_english(premise, hypothesis, between):
    [conclusion] = PairProver(SentenceMarker()).prove([(premise, hypothesis)])
    sentences = dict.fromkeys([premise, *(step.sentence for step in conclusion.proof.steps)])
    assert list(sentences) == [premise, *between, hypothesis]


WORDS = """no every a the some at most 3 not n't dog dogs animal man cat who that was is by and or
    without if bit bitten chased refused to sing nobody someone fake quickly in park , . ? ( of"""
SENTENCES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=12)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(SENTENCES, SENTENCES, st.booleans(), st.randoms(use_true_random=False))
def test_every_order_of_any_pair_is_a_proof_that_replays(first, second, shuffled, random):
    if shuffled:
        second = random.sample(first, len(first)) + second[:2]
    assert_replays(" ".join(first), " ".join(second))


def test_a_wide_edit_over_a_reordering_leaves_the_shared_ending_alone():
    assert_replays("Two boys smile while the film is shown.", "Boys are getting their movie shown.")


def assert_replays(*texts):
    premise, hypothesis = (list(sentence.words) for sentence in PARSER.parse(texts))
    for order in plan(*texts, same_scene=True).orders:
        steps = [
            Step(*edit.spans, edit.judgement.relation, signature, "rule", rule="passive")
            for edit, signature, _ in order
        ]
        prediction = {"premise_tokens": premise, "hypothesis_tokens": hypothesis}
        prediction.update(label=guess(order).label, proof=write_proof(steps), step_unit="edit")
        assert check_prediction(prediction) == []
