import json

import pytest
import torch
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

from nnl_allennlp.errors import InputError, MissingResourceError
from nnl_allennlp.judges import checkpoint, loading
from nnl_allennlp.judges.deberta import PackedDeberta, can_pack
from nnl_allennlp.judges.loading import load_judge

PAIRS = [("ann saw the wug", "a b"), ("a", "b"), ("the wug saw ann c d e f g", "ann"), ("a", "b")]


def test_verdicts_come_in_order_and_do_not_depend_on_the_batch(tiny_judge):
    judge = load_judge(tiny_judge(), precision="float32")
    together = judge.judge(PAIRS)
    assert len(set(together)) == 3
    for pair, verdict in zip(PAIRS, together, strict=True):
        assert judge.judge([pair])[0] == pytest.approx(verdict, abs=1e-5)
        assert sum(verdict) == pytest.approx(1)
    assert judge.judge([]) == []


def test_the_order_of_labels_is_read_from_the_config(tiny_judge):
    [first] = load_judge(tiny_judge(("contradiction", "entailment", "neutral"))).judge(PAIRS[:1])
    [second] = load_judge(tiny_judge(("ENTAILMENT", "NEUTRAL", "CONTRADICTION"))).judge(PAIRS[:1])
    assert second == (first.contradiction, first.neutral, first.entailment) != first


def test_a_two_way_model_never_says_contradiction(tiny_judge):
    [verdict] = load_judge(tiny_judge(("not_entailment", "entailment"))).judge(PAIRS[:1])
    assert verdict.contradiction == 0 < verdict.neutral < 1


@pytest.mark.parametrize("labels", [("LABEL_0", "LABEL_1", "LABEL_2"), ("negative", "neutral")])
def test_a_model_with_no_nli_labels_is_refused(tiny_judge, labels):
    with pytest.raises(InputError, match=f"its labels are {labels[0]}.*id2label"):
        load_judge(tiny_judge(labels))


def test_a_pair_beyond_the_window_is_not_cut(tiny_judge):
    judge = load_judge(tiny_judge())
    assert judge.fits("a " * 34, "b") and not judge.fits("a " * 35, "b")
    assert len(judge.judge([("a " * 34, "b")])) == 1
    with pytest.raises(InputError, match="39 tokens.*at most 38"):
        judge.judge([("a " * 35, "b")])


def test_a_models_own_code_is_never_run(tiny_judge):
    folder = tiny_judge()
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    config = json.loads((folder / "config.json").read_text())
    config.update(model_type="own", auto_map={"AutoConfig": "own.Config"})
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(InputError, match="own code is never run"):
        load_judge(folder)
    assert not (folder / "ran").exists()


def test_a_missing_download_says_how_to_get_it(monkeypatch):
    def offline(*args, **kwargs):
        raise OSError("Cannot connect.\nMore advice.")

    monkeypatch.setattr(loading, "is_old_stack", lambda: False)
    monkeypatch.setattr(checkpoint.AutoConfig, "from_pretrained", offline)
    with pytest.raises(MissingResourceError, match="nnl setup --judge my/judge\n.*--judge none"):
        load_judge("my/judge")


def test_a_folder_without_its_tokenizer_is_named(tiny_judge):
    folder = tiny_judge()
    for path in [*folder.glob("tokenizer*"), folder / "vocab.txt"]:
        path.unlink()
    with pytest.raises(MissingResourceError, match="the model and its tokenizer"):
        load_judge(folder)


def test_the_old_stack_is_told_what_works(monkeypatch):
    monkeypatch.setattr(loading, "version", lambda package: "4.20.1")
    with pytest.raises(MissingResourceError, match="Python 3.11.*--judge none"):
        load_judge()


@pytest.mark.parametrize("keys", [{"cuda_device": 99}, {"precision": "int3"}])
def test_bad_settings_are_refused(tiny_judge, keys):
    with pytest.raises(InputError, match="no CUDA device 99|Unknown precision"):
        load_judge(tiny_judge(), **keys)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_gives_the_same_verdicts(tiny_judge):
    on_cpu, on_gpu = (load_judge(tiny_judge(), d, precision="float32") for d in (-1, 0))
    assert on_gpu.judge(PAIRS)[0] == pytest.approx(on_cpu.judge(PAIRS)[0], abs=1e-3)


def tiny_deberta(**changes):
    config = DebertaV2Config(
        vocab_size=9,
        hidden_size=8,
        pooler_hidden_size=8,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=8,
        max_position_embeddings=32,
        initializer_range=0.5,
        relative_attention=True,
        position_buckets=16,
        pos_att_type=["p2c", "c2p"],
        share_att_key=True,
        position_biased_input=False,
    )
    config.update(changes)
    torch.manual_seed(0)
    return DebertaV2ForSequenceClassification(config).eval()


@pytest.mark.skipif(loading.is_old_stack(), reason="that transformers cannot load a judge")
@torch.inference_mode()
def test_packed_rows_get_the_logits_that_transformers_gives_each():
    model = tiny_deberta()
    rows = [torch.randint(1, 9, (length,)).tolist() for length in (3, 7, 7, 12, 20, 30, 2)]
    alone = torch.cat([model(torch.tensor([row])).logits for row in rows])
    assert can_pack(model)
    assert torch.allclose(PackedDeberta(model).logits(rows), alone, atol=1e-5)


@pytest.mark.parametrize(
    "change",
    [{"position_biased_input": True}, {"conv_kernel_size": 3}, {"pos_att_type": ["c2p"]}],
)
def test_another_kind_of_deberta_is_left_to_transformers(change):
    assert not can_pack(tiny_deberta(**change))
