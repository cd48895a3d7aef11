import re
from itertools import chain, product

import pytest

from nnl_allennlp.cli.main import main
from nnl_allennlp.errors import InputError
from nnl_allennlp.generators import bowman_propositional, bowman_quantifiers
from nnl_allennlp.generators.bowman_corpus import Row
from nnl_allennlp.generators.bowman_join import derive, generate_join
from nnl_allennlp.generators.bowman_worlds import Statement, all_statements, refutes
from nnl_allennlp.logic.projectivity import Signature
from nnl_allennlp.logic.relations import Relation

SMALL = {"join": "--sets=20", "propositional": "--pairs=40", "quantifiers": "--pairs=200"}


@pytest.mark.parametrize("language", SMALL)
def test_a_seed_fixes_the_corpus_and_no_pair_repeats(tmp_path, language):
    def generate(seed, name):
        assert (
            main(["generate", language, SMALL[language], f"--seed={seed}", f"-o{tmp_path / name}"])
            == 0
        )
        return {path.stem: path.read_text().splitlines() for path in (tmp_path / name).iterdir()}

    corpus = generate(1, "a")
    assert corpus == generate(1, "b") != generate(2, "c")
    rows = list(chain(*corpus.values()))
    assert corpus["train"] and corpus["dev"] and len(rows) == len(set(rows))
    assert main(["generate", language, SMALL[language].replace("=", "=-"), f"-o{tmp_path}"]) == 2


def test_join_test_pairs_follow_from_training_and_the_others_do_not():
    corpus = generate_join(0, sets=30)
    known = derive(corpus["train"])
    assert all(known[row[1:]] == row.relation for row in corpus["test"])
    assert corpus["underivable"] and not any(row[1:] in known for row in corpus["underivable"])
    assert sum(map(len, corpus.values())) == 30 * 30


def test_derive_composes_but_does_not_take_ignorance_for_independence():
    facts = ["< cat pet", "^ pet wild", "< dog pet"]
    known = derive(Row(Relation.parse(fact[0]), *fact.split()[1:]) for fact in facts)
    assert known["wild", "cat"] == Relation.ALTERNATION
    assert ("cat", "dog") not in known


def test_propositional_labels_agree_with_python():
    def column(formula):
        code = re.sub(r"\( (and|or) ", r"\1 ( ", formula)
        worlds = product((False, True), repeat=6)
        compiled = compile(code, "formula", "eval")
        return [eval(compiled, dict(zip("abcdef", world, strict=True))) for world in worlds]

    missing = {"=": "01 10", "<": "10", ">": "01", "^": "00 11", "|": "11", "v": "00", "#": ""}
    corpus = bowman_propositional.generate_propositional(0, pairs=100)
    for relation, left, right in chain(*corpus.values()):
        seen = {f"{x:d}{y:d}" for x, y in zip(column(left), column(right), strict=True)}
        assert {"00", "01", "10", "11"} - seen == set(missing[relation.ascii].split())
    for name, sizes in {"train": {0, 1, 2, 3, 4}, "test_3": {3}, "test_12": {12}}.items():
        found = {max(len(re.findall("not|and|or", x)) for x in row[1:]) for row in corpus[name]}
        assert found == sizes


@pytest.mark.parametrize("formula", ["z", "( a b )", "( and a )", "( not or )", "( and not )"])
def test_what_is_not_a_formula_is_refused(formula):
    with pytest.raises(InputError, match="not a formula"):
        bowman_propositional.truth_set(formula)


@pytest.mark.parametrize(
    "left, relation, right",
    [
        ("( ( all reptiles ) walk )", "<", "( ( some reptiles ) move )"),
        ("( ( no turtles ) swim )", ">", "( ( no reptiles ) move )"),
        ("( ( all pets ) swim )", "|", "( ( most pets ) ( not move ) )"),
        ("( ( two pets ) growl )", "^", "( ( lt_two pets ) growl )"),
        ("( ( some pets ) growl )", "v", "( ( some pets ) ( not growl ) )"),
        ("( ( most turtles ) walk )", "#", "( ( most reptiles ) walk )"),
    ],
)
def test_quantifier_labels_and_what_the_worlds_refute(left, relation, right):
    left, right = Statement.parse(left), Statement.parse(right)
    assert bowman_quantifiers.label(left, right).ascii == relation
    standing = next(each for each in Relation if not refutes(each, left, right))
    assert standing.ascii == relation


def test_no_world_refutes_a_label():
    statements = all_statements()
    assert len(statements) == 800
    for left, right in product(statements[::7], statements[::3]):
        assert not refutes(bowman_quantifiers.label(left, right), left, right)


def test_the_cross_check_stops_a_wrong_signature(monkeypatch):
    monkeypatch.setitem(bowman_quantifiers.SIGNATURES, "all", (Signature.MONOTONE,) * 2)
    monkeypatch.setattr(bowman_quantifiers, "_prove", bowman_quantifiers._prove.__wrapped__)
    with pytest.raises(RuntimeError, match="a small world refutes"):
        bowman_quantifiers.generate_quantifiers(0, pairs=300)
