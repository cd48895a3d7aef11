from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[2] / "fixtures" / "pairs"


@pytest.fixture(scope="session")
def pairs_archive(tmp_path_factory):
    from allennlp.commands.train import train_model_from_file

    import nnl_allennlp.plugin  # noqa: F401

    folder = tmp_path_factory.mktemp("pairs") / "run"
    overrides = {"train_data_path": f"{FIXTURES / 'snli.jsonl'},{FIXTURES / 'med.tsv'}"}
    train_model_from_file(FIXTURES / "tiny.jsonnet", folder, overrides=overrides)
    return folder / "model.tar.gz"


@pytest.fixture(scope="session")
def pair_predictor(pairs_archive):
    from nnl_allennlp.predictors.loading import load_predictor

    return load_predictor(pairs_archive)
