import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.parsing.trees import BinaryTree, parse_brackets, reconcile
from nnl_allennlp.language.text.sentence import Sentence


def binarised(text, heads):
    words = tuple(text.split())
    return BinaryTree.from_sentence(Sentence(words, words, words, words, heads)).brackets(words)


@pytest.mark.parametrize(
    "text, heads, expected",
    [
        ("Run", (0,), "Run"),
        ("no old cat eats figs", (2, 2, 3, 3, 3), "( ( no ( old cat ) ) ( eats figs ) )"),
        (
            "cats in hats eat the figs",
            (3, 0, 1, 3, 5, 3),
            "( ( cats ( in hats ) ) ( eat ( the figs ) ) )",
        ),
        ("give her figs now", (0, 0, 0, 0), "( ( ( give her ) figs ) now )"),
        ("I ran you hid", (1, 1, 3, 3), "( ( I ran ) ( you hid ) )"),
        ("a talk began on figs", (1, 2, 2, 1, 3), "( a ( ( talk began ) ( on figs ) ) )"),
    ],
)
def test_dependency_parses_are_binarised_in_word_order(text, heads, expected):
    assert binarised(text, heads) == expected


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(1, 12), st.randoms())
def test_every_subtree_of_a_projective_parse_is_a_constituent(length, rng):
    heads, spans, pending = [0] * length, set(), [(0, length, None)]
    while pending:
        start, end, above = pending.pop()
        head = rng.randrange(start, end)
        heads[head] = head if above is None else above
        spans.add((start, end))
        cuts = sorted({start, head, head + 1, end, *(rng.randint(start, end) for _ in range(2))})
        pending += [(a, b, head) for a, b in zip(cuts, cuts[1:], strict=False) if a != head]
    words = ("w",) * length
    tree = BinaryTree.from_sentence(Sentence(words, words, words, words, tuple(heads)))
    assert {span for span in spans if span[1] - span[0] > 1} <= {row[3:] for row in tree.table()}


def test_a_cyclic_parse_is_refused():
    with pytest.raises(InputError, match="cycle"):
        binarised("a b", (1, 0))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.integers(0, 5), max_size=12))
def test_brackets_round_trip(ranks):
    tree = BinaryTree.from_gaps(ranks)
    words = [f"w{index}" for index in range(tree.leaves)]
    assert parse_brackets(tree.brackets(words)) == (words, tree)


@pytest.mark.parametrize("text", ["((a b) c)", " ( ( a b ) c )\n", "(a b) c", "(((a) b) ((c)))"])
def test_spacing_and_redundant_brackets_do_not_matter(text):
    words, tree = parse_brackets(text)
    assert (words, tree.nested()) == (["a", "b", "c"], [[0, 1], 2])


@pytest.mark.parametrize(
    "text, cause",
    [
        ("( ( a b ) c", "unbalanced"),
        ("( ( a b c )", "unbalanced"),
        ("( a b ) )", "unbalanced"),
        (") a b (", "unbalanced"),
        ("( a ( ) )", "empty brackets"),
        ("( a b c )", "not binary: word 3"),
        (" ", "empty"),
        ("(" * 513 + "a" + ")" * 513, "limit of 512"),
    ],
)
def test_bad_brackets_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_brackets(text)


def test_depth_is_bounded_by_the_limit_and_not_by_the_stack():
    words, tree = parse_brackets("( a " * 3000 + "a" + " )" * 3000, max_depth=3000)
    assert tree.table()[-1] == (0, 5999, 3000, 0, 3001)
    assert reconcile(tree.brackets(words), ["A"] * 3001, max_depth=3000) == tree


@pytest.mark.parametrize(
    "parse, expected",
    [
        ("( ( a t-shirt ) dries )", "( ( a ( ( t - ) shirt ) ) dries )"),
        ("( I ( can ( not ( go home ) ) ) )", "( I ( cannot ( go home ) ) )"),
        ("( say ( `` ( hi '' ) ) )", '( say ( " ( hi " ) ) )'),
        ("( ( in ( the U.S. ) ) . )", "( in ( the U.S. ) )"),
        ("( ( a ( cafe , ) ) ( is open ) )", "( ( A café ) ( is open ) )"),
        ("( ( a cat ) ( is in ) )", "( ( a cat ) ( is ( in ! ) ) )"),
    ],
)
def test_a_parse_is_reconciled_with_our_tokens(parse, expected):
    words, tree = parse_brackets(expected)
    assert reconcile(parse, words) == tree


def test_escaped_brackets_match_real_ones():
    tree = reconcile("( figs ( -LRB- ( ripe -RRB- ) ) )", ["figs", "(", "ripe", ")"])
    assert tree.nested() == [0, [1, [2, 3]]]


@pytest.mark.parametrize("words", [["a", "dog", "runs"], ["a", "cat"], ["cat", "a", "runs"], []])
def test_a_parse_of_other_words_is_refused(words):
    with pytest.raises(InputError, match="the parse has the words 'a cat runs'"):
        reconcile("( ( a cat ) runs )", words)
