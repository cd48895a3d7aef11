"""Settings for the whole suite: one thread, and a parse cache that is thrown away afterwards."""

import logging
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

# Before torch and numpy load, and inherited by the commands that tests start.
os.environ.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
os.environ["TOKENIZERS_PARALLELISM"] = "false"


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory(prefix="nnl-test-cache-")
    config.add_cleanup(folder.cleanup)
    os.environ["NNL_CACHE"] = folder.name


def pytest_make_parametrize_id(val):
    """A compressed file holds the time when it was made, and all workers must name a test alike."""
    return "bytes" if isinstance(val, bytes) else None


def pytest_collection_modifyitems(items):
    """Python 3.10 has an older spaCy pipeline, which parses a few of the examples wrongly."""
    if sys.version_info < (3, 11):
        listed = Path(__file__).with_name("misparsed_by_spacy_3_3.txt").read_text(encoding="utf-8")
        for item in items:
            if item.nodeid in listed.splitlines():
                item.add_marker(pytest.mark.xfail(reason="spaCy 3.3 misparses it", strict=True))


@pytest.fixture(autouse=True)
def plain_logging():
    """AllenNLP's training points the root logger at streams and files that end with the test."""
    yield
    root = logging.getLogger()
    root.setLevel(logging.WARNING)
    root.handlers[:] = [h for h in root.handlers if type(h).__module__.startswith("_pytest")]


@pytest.fixture
def frequent_switches():
    """Makes threads interrupt each other often, so that a race shows."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


@pytest.fixture(scope="session")
def tiny_judge(tmp_path_factory):
    """Makes the folder of a BERT with random weights, some labels and a window of 38 tokens."""

    def make(labels=("contradiction", "entailment", "neutral")):
        import torch
        from transformers import BertConfig, BertForSequenceClassification, BertTokenizerFast

        folder = tmp_path_factory.mktemp("judge")
        letters = "abcdefghijklmnopqrstuvwxyz"
        words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, "ann", "saw", "wug", "the"]
        (folder / "vocab.txt").write_text("\n".join(words))
        BertTokenizerFast(str(folder / "vocab.txt")).save_pretrained(str(folder))
        config = BertConfig(
            vocab_size=len(words),
            hidden_size=8,
            num_hidden_layers=1,
            num_attention_heads=2,
            intermediate_size=8,
            max_position_embeddings=40,
            initializer_range=0.5,
            id2label=dict(enumerate(labels)),
        )
        torch.manual_seed(0)
        BertForSequenceClassification(config).save_pretrained(str(folder))
        return folder

    return make


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
