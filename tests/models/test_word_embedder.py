import gzip

import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Token, Vocabulary

from nnl_allennlp.dataset_readers.word_indexer import WordVectorsIndexer
from nnl_allennlp.errors import InputError
from nnl_allennlp.language.parsing.parser import load_pipeline
from nnl_allennlp.models.word_embedder import WordVectorsEmbedder

VOCAB = Vocabulary(tokens_to_add={"tokens": ["dog", "yak"]})
GLOVE = "dog 1 0\nDog 2 0\n. . . 9 9\ncat 3 0\nemu 4 0\nyak 5 0\n"


def embed(embedder, text):
    indexer = WordVectorsIndexer()
    indexes = indexer.tokens_to_indices([Token(word) for word in text.split()], VOCAB)
    return embedder(**{name: torch.tensor(values) for name, values in indexes.items()})


@pytest.fixture
def glove(tmp_path):
    path = tmp_path / "glove.txt.gz"
    path.write_bytes(gzip.compress(GLOVE.encode()))
    return str(path)


def test_glove_keeps_the_top_words_and_the_vocabulary_even_without_its_file(glove):
    trained = WordVectorsEmbedder(VOCAB, 2, glove, top_words=4)
    loaded = WordVectorsEmbedder(VOCAB, 2)
    loaded.load_state_dict(trained.state_dict())
    assert embed(loaded, "dog Dog DOG cat emu yak gnu")[:, 0].tolist() == [1, 2, 1, 3, 0, 5, 0]


def test_training_moves_only_the_words_of_the_vocabulary(glove):
    embedder = WordVectorsEmbedder(VOCAB, 2, glove, trainable=True, sparse=True)
    embed(embedder, "dog cat").sum().backward()
    torch.optim.SGD(embedder.parameters(), lr=1).step()
    assert embed(embedder, "dog cat emu").tolist() == [[0, -1], [3, 0], [4, 0]]


def test_an_unseen_word_gets_the_pipelines_vector():
    embedder = WordVectorsEmbedder(VOCAB, pretrained_file="spacy:en_core_web_md", trainable=True)
    words = ["violin", "Paris", "quickly", "harbor", "zzqxj"]
    expected = [load_pipeline().vocab[word].vector.tolist() for word in words]
    assert embed(embedder, " ".join(words)).tolist() == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dog 1 0\ncat 1 x\n", "line 2: expected a word and 2 numbers"),
        ("dog 1 0\ncat 1 nan\n", "line 2"),
        ("dog 1 0 0\n", "line 1.*embedding_dim"),
        ("dog 1.5\ncat 2.5\n", "line 1"),
        ("\n\n", "no word vectors"),
        ("", "no word vectors"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, text, message):
    (tmp_path / "bad.txt").write_text(text)
    with pytest.raises(InputError, match=f"bad.txt.*{message}"):
        WordVectorsEmbedder(VOCAB, 2, str(tmp_path / "bad.txt"))


def test_bad_settings_are_explained():
    with pytest.raises(ConfigurationError, match="300 dimensions, not 50"):
        WordVectorsEmbedder(VOCAB, 50, "spacy:en_core_web_md")
    with pytest.raises(ConfigurationError, match="pretrained_file"):
        embed(WordVectorsEmbedder(VOCAB), "dog")
