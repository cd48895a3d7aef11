import shutil
import tarfile
from pathlib import Path

import pytest

from nnl_allennlp.errors import InputError
from nnl_allennlp.predictors.loading import load_predictor

STORED = Path(__file__).parents[2] / "fixtures" / "prover" / "stored.tar.gz"


@pytest.fixture
def folder(tmp_path):
    with tarfile.open(STORED) as archive:
        archive.extractall(tmp_path / "model")
    return tmp_path / "model"


def packed(folder):
    return shutil.make_archive(folder, "gztar", folder)


def flipped(data):
    return data[:100] + bytes(255 - byte for byte in data[100:-100]) + data[-100:]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-50], flipped])
def test_damaged_weights(folder, damage):
    (folder / "weights.th").write_bytes(damage((folder / "weights.th").read_bytes()))
    with pytest.raises(InputError, match="model.tar.gz: its weights.th is damaged"):
        load_predictor(packed(folder))


def test_one_wrong_number_in_the_weights(folder):
    import torch

    tensors = torch.load(folder / "weights.th").values()
    numbers = max(tensors, key=torch.numel).numpy().tobytes()
    data = (folder / "weights.th").read_bytes()
    (folder / "weights.th").write_bytes(data.replace(numbers, b"oops" + numbers[4:]))
    with pytest.raises(InputError, match="weights.th is damaged"):
        load_predictor(folder)


def test_weights_of_another_shape():
    with pytest.raises(InputError, match="weights do not fit its config"):
        load_predictor(STORED, overrides={"model.hidden_dim": 3})


@pytest.mark.parametrize("part", ["config.json", "weights.th", "vocabulary"])
def test_a_tar_file_of_something_else(folder, part):
    (folder / part).rename(folder / "notes")
    with pytest.raises(InputError, match=f"model.tar.gz: not a model archive .it has no {part}"):
        load_predictor(packed(folder))


@pytest.mark.parametrize("length", [0, 500])
def test_an_archive_cut_short(tmp_path, length):
    (tmp_path / "cut.tar.gz").write_bytes(STORED.read_bytes()[:length])
    with pytest.raises(InputError, match="cut.tar.gz: not a model archive"):
        load_predictor(tmp_path / "cut.tar.gz")
