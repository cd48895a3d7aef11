import pytest
import torch

from nnl_allennlp.modules.stored import Stored, StoredText


def holding(values):
    module = Stored()
    module.register_buffer("values", values)
    return module


@pytest.mark.parametrize("dtype", [torch.uint8, torch.int32, torch.int64])
@pytest.mark.parametrize("size", [0, 4])
def test_integers_are_saved_as_floats_and_come_back_exactly(dtype, size):
    limits = torch.iinfo(dtype)
    values = torch.tensor([limits.min, limits.max, limits.max - 1, 7], dtype=dtype)[:size]
    weights = holding(values).state_dict()
    assert weights["values"].dtype == torch.float32
    for saved in (weights, {"values": values}):
        loaded = holding(torch.zeros(1, dtype=dtype))
        loaded.load_state_dict(saved)
        assert loaded.values.dtype == dtype and torch.equal(loaded.values, values)


def test_a_changed_text_is_the_one_that_is_saved():
    changed, loaded = StoredText("old"), StoredText()
    changed.text = "naïve"
    loaded.load_state_dict(changed.state_dict())
    assert loaded.text == "naïve"
