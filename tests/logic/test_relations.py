from collections import defaultdict
from itertools import combinations, product

import pytest

from nnl_allennlp.logic.relations import JOIN, RELATIONS, Relation, join, set_relation

UNIVERSE = frozenset(range(5))
SETS = [frozenset(items) for size in range(1, 5) for items in combinations(UNIVERSE, size)]
BETWEEN = {(x, y): set_relation(x, y, UNIVERSE) for x, y in product(SETS, SETS)}


def test_the_join_is_the_one_relation_that_all_small_models_agree_on():
    outcomes = defaultdict(set)
    for x, y, z in product(SETS, repeat=3):
        outcomes[BETWEEN[x, y], BETWEEN[y, z]].add(BETWEEN[x, z])
    assert len(outcomes) == 49
    for (first, second), seen in outcomes.items():
        assert join(first, second) is (seen.pop() if len(seen) == 1 else Relation.INDEPENDENCE)


def test_the_join_is_table_3_of_the_paper():
    table = """
        ≡ ⊏ ⊐ ^ | ‿ #
        ⊏ ⊏ # | | # #
        ⊐ # ⊐ ‿ # ‿ #
        ^ ‿ | ≡ ⊐ ⊏ #
        | # | ⊏ # ⊏ #
        ‿ ‿ # ⊐ ⊐ # #
        # # # # # # #
    """
    assert [relation.symbol for row in JOIN for relation in row] == table.split()


def test_the_join_is_associative():
    for a, b, c in product(RELATIONS, repeat=3):
        assert join(join(a, b), c) is join(a, join(b, c))


def test_the_converse_is_the_relation_read_backwards():
    assert all(BETWEEN[y, x] is relation.converse for (x, y), relation in BETWEEN.items())


def test_labels_say_whether_the_second_set_includes_or_excludes_the_first():
    for (x, y), relation in BETWEEN.items():
        expected = "entailment" if x <= y else "neutral" if x & y else "contradiction"
        assert relation.label == expected


def test_a_relation_is_read_from_any_of_its_names():
    names = ("forward_entailment", " ENT_F ", "<", "⊏")
    assert {Relation.parse(name) for name in names} == {Relation.FORWARD_ENTAILMENT}
    with pytest.raises(ValueError, match="'kind of' is not a relation; use one of equivalence"):
        Relation.parse("kind of")
