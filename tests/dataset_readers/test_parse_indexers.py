import pickle
from collections import Counter, defaultdict

import pytest
from allennlp.data import Batch, Instance, Token, Vocabulary
from allennlp.data.fields import TextField

from nnl_allennlp.dataset_readers.parse_indexers import PolarityIndexer, TreeIndexer
from nnl_allennlp.language.parsing.trees import BinaryTree

MARKS = {"up": "+", "down": "-", "flat": "=", "none": "."}


def split(text):
    return [Token(word) for word in text.split()]


def marks(tokens, indexer=None):
    indexer, counter = indexer or PolarityIndexer(), defaultdict(Counter)
    indexer.count_vocab_items(Token("any"), counter)
    vocab = Vocabulary(counter)
    indexes = indexer.tokens_to_indices(tokens, vocab)["tokens"]
    return "".join(MARKS[vocab.get_token_from_index(index, "polarity")] for index in indexes)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Every dog barks", "+-+"),
        ("every dog barks.", "+-+"),
        ('Every "poodle" barks', "+-+"),
        ("Most dogs bark", "+=+"),
        ("[CLS] every po ##odle barks [SEP] some dogs bark [SEP]", ".+--+.+++."),
        ("[CLS] every [UNK] barks [SEP]", ".+-+."),
        ("<s> Every Ġpo odle Ġbarks </s> </s> No Ġdogs Ġbark </s>", ".+--+..+--."),
        ("▁Every ▁po odle ▁ barks </s>", "+--++."),
        ("@start@ Every dog barks @end@", ".+-+."),
        ("[CLS] [SEP]", ".."),
        ("", ""),
    ],
)
def test_polarity_follows_any_tokeniser(text, expected):
    assert marks(split(text)) == expected


def test_a_negation_counts_however_it_is_split():
    pieces = [("She", 0), ("doesn", 4), ("'", 9), ("t", 10), ("own", 12), ("cars", 16)]
    with_offsets = [Token(text, start, start + len(text)) for text, start in pieces]
    for tokens in (with_offsets, split("She does n't own cars"), split("She doesn't own cars")):
        assert marks(tokens)[0] + marks(tokens)[-2:] == "+--"


def test_odd_tokens_get_a_mark_each():
    tokens = [Token(" "), Token("Every"), Token(""), Token("café"), Token("!" * 5000), Token("\n")]
    assert len(marks(tokens)) == len(tokens) and marks([Token(" ")]) == "."


def test_own_operators_apply_in_a_worker_too():
    operator = {"phrase": "several", "kind": "determiner", "restrictor": "anti_additive"}
    indexer = pickle.loads(pickle.dumps(PolarityIndexer(operators=[operator])))
    assert marks(split("Several dogs are asleep")) == "++++"
    assert marks(split("Several dogs are asleep"), indexer) == "+-++"


def test_trees_span_the_readers_own_tokens_and_are_padded():
    texts = ["Every small dog barks", "[CLS] every po ##odle barks [SEP]", "Hello", ""]
    indexers = {"tree": TreeIndexer()}
    batch = Batch([Instance({"text": TextField(split(text), indexers)}) for text in texts])
    batch.index_instances(Vocabulary())
    tables = batch.as_tensor_dict()["text"]["tree"]["tokens"]
    assert tables.shape == (4, 6, 5) and not tables[2:].any()
    trees = [BinaryTree.from_table(table).nested() for table in tables[:2].long().tolist()]
    assert trees == [[[0, [1, 2]], 3], [[0, [[1, [2, 3]], 4]], 5]]
