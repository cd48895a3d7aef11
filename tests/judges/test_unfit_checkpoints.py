"""A checkpoint or a hub that is out of the ordinary works, or gets a message with the cause."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import torch
import transformers

from nnl_allennlp.errors import InputError, MissingResourceError
from nnl_allennlp.judges import checkpoint, loading
from nnl_allennlp.judges.loading import DEFAULT_JUDGE, SMALL_JUDGE, load_judge
from nnl_allennlp.judges.registry import CrossEncoderJudge

PAIRS = [("ann saw the wug", "a b"), ("a", "b"), ("b", "c")]
LABELS = dict(enumerate(["contradiction", "entailment", "neutral"]))
needs_a_hub = pytest.mark.skipif(loading.is_old_stack(), reason="that stack loads only folders")


def replace_model(folder, model_class, config):
    for path in [*folder.glob("*.safetensors"), *folder.glob("*.bin")]:
        path.unlink()
    torch.manual_seed(0)
    model = model_class(config).eval()
    model.save_pretrained(str(folder))
    return model


def assert_reads_each_pair_as_transformers_does(folder, model):
    tokenizer = transformers.AutoTokenizer.from_pretrained(str(folder))
    verdicts = load_judge(folder, precision="float32").judge(PAIRS)
    for pair, verdict in zip(PAIRS, verdicts, strict=True):
        shares = model(**tokenizer(*pair, return_tensors="pt")).logits.softmax(-1)[0].tolist()
        assert verdict == pytest.approx((shares[1], shares[0], shares[2]), abs=1e-5)


def test_a_checkpoint_with_no_classifier_is_refused(tiny_judge):
    folder = tiny_judge()
    replace_model(folder, transformers.BertModel, transformers.BertConfig.from_pretrained(folder))
    with pytest.raises(InputError, match="no weights for classifier.bias.*random"):
        load_judge(folder)


@pytest.mark.parametrize("share", [0, 0.1, 0.9])
def test_truncated_weights_are_named(tiny_judge, share):
    folder = tiny_judge()
    [weights] = [*folder.glob("*.safetensors"), *folder.glob("*.bin")]
    os.truncate(weights, int(weights.stat().st_size * share))
    with pytest.raises(InputError, match="weights of the judge .* cut short"):
        load_judge(folder)


def test_a_truncated_tokenizer_is_named(tiny_judge):
    folder = tiny_judge()
    os.truncate(folder / "tokenizer.json", 100)
    with pytest.raises(InputError, match="tokenizer of the judge .* cut short"):
        load_judge(folder)


def test_a_tokenizer_with_no_padding_works(tiny_judge):
    folder = tiny_judge()
    tokenizer = transformers.BertTokenizerFast(str(folder / "vocab.txt"), pad_token=None)
    (folder / "special_tokens_map.json").unlink()
    tokenizer.save_pretrained(str(folder))
    config = transformers.GPT2Config(40, 40, n_embd=8, n_layer=1, n_head=2, id2label=LABELS)
    model = replace_model(folder, transformers.GPT2ForSequenceClassification, config)
    assert transformers.AutoTokenizer.from_pretrained(str(folder)).pad_token is None
    assert_reads_each_pair_as_transformers_does(folder, model)


def test_a_model_with_no_window_that_reads_its_last_token_works(tiny_judge):
    folder = tiny_judge()
    config = transformers.XLNetConfig(40, 8, 1, 2, 8, id2label=LABELS, initializer_range=0.5)
    model = replace_model(folder, transformers.XLNetForSequenceClassification, config)
    assert config.max_position_embeddings == -1
    assert load_judge(folder).window == 512
    assert_reads_each_pair_as_transformers_does(folder, model)


@pytest.mark.parametrize("token", ["[SEP]", "[CLS]", "[PAD]", "［SEP］"])
def test_a_control_token_in_the_text_is_only_text(tiny_judge, token):
    judge = load_judge(tiny_judge())
    typed, spelt_out = judge.judge([(f"a {token} b", "c"), ("a ? ? ? b", "c")])
    assert typed == pytest.approx(spelt_out, abs=1e-3)  # three unknown words each


def test_a_path_may_begin_with_a_tilde(tiny_judge, monkeypatch):
    folder = tiny_judge()
    monkeypatch.setenv("HOME", str(folder.parent))
    assert load_judge(f"~/{folder.name}").name == str(folder)


@needs_a_hub
def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(MissingResourceError, match="no such folder"):
        load_judge(tmp_path / "absent")


@needs_a_hub
@pytest.mark.parametrize(
    "given, name, commit",
    [("default", DEFAULT_JUDGE, "6f5cf0a"), ("small", SMALL_JUDGE, "a150876")],
)
def test_our_judges_are_pinned(tiny_judge, monkeypatch, given, name, commit):
    asked, tiny = [], checkpoint.read_checkpoint(str(tiny_judge()), None, may_download=False)
    monkeypatch.setattr(checkpoint, "read_checkpoint", lambda *a, **_: asked.append(a) or tiny)
    assert load_judge(given).name == load_judge(name, revision="mine").name == name
    assert [(name, revision[:7]) for name, revision in asked] == [(name, commit), (name, "mine")]


@pytest.mark.parametrize(
    "configured, name", [(None, SMALL_JUDGE), ("small", SMALL_JUDGE), ("my/own", "my/own")]
)
def test_an_archive_keeps_its_judge_unless_another_is_named(configured, name):
    judge = CrossEncoderJudge(configured)
    judge.restore({"name": SMALL_JUDGE, "revision": "a1"})
    assert (judge.name, judge._revision) == (name, "a1" if name == SMALL_JUDGE else None)


class BusyHub(BaseHTTPRequestHandler):
    """Answers with the status that the model is named after."""

    def do_HEAD(self):
        self.send_error(429 if "429" in self.path else 503)

    do_GET = do_HEAD


LOAD_FROM_THE_BUSY_HUB = """
import json, time
from nnl_allennlp.errors import MissingResourceError
from nnl_allennlp.judges.loading import load_judge
time.sleep = lambda seconds: None
for name in ("busy/429", "busy/503"):
    try:
        load_judge(name)
    except MissingResourceError as error:
        print(json.dumps(str(error)))
"""


@needs_a_hub
@pytest.mark.slow
def test_a_busy_hub_is_named(tmp_path):
    with HTTPServer(("127.0.0.1", 0), BusyHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(tmp_path),
            "HF_HUB_OFFLINE": "0",
            "no_proxy": "127.0.0.1",
        }
        command = [sys.executable, "-c", LOAD_FROM_THE_BUSY_HUB]
        output = subprocess.check_output(command, env={**os.environ, **settings}, text=True)
        hub.shutdown()
    limited, unavailable = map(json.loads, output.splitlines())
    assert "429 (Too Many Requests).\nWait" in limited
    assert "503 (Service Unavailable).\nWait" in unavailable
