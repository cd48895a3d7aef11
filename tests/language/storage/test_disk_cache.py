import shutil
from pathlib import Path

import pytest

from nnl_allennlp.language.parsing.parse_cache import ParseCache
from nnl_allennlp.language.storage import disk_cache
from nnl_allennlp.language.storage.disk_cache import FILE_NAME, DiskCache
from nnl_allennlp.language.text.sentence import Sentence


@pytest.mark.parametrize("exists", [False, True])
def test_the_file_is_private_in_an_open_folder(tmp_path, exists):
    tmp_path.chmod(0o777)
    if exists:
        (tmp_path / FILE_NAME).touch()
        (tmp_path / FILE_NAME).chmod(0o644)
    cache = DiskCache(tmp_path, "1")
    cache.put({"A secret.": b"parse"})
    assert cache.get(["A secret."]) == {"A secret.": b"parse"}
    assert (tmp_path / FILE_NAME).stat().st_mode & 0o777 == 0o600


def test_the_oldest_entries_go_when_the_file_outgrows_its_bound(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "MAX_BYTES", 100_000)
    cache = DiskCache(tmp_path, "1")
    for batch in range(40):
        cache.put({f"{batch} {number}": bytes(500) for number in range(20)})
        assert (tmp_path / FILE_NAME).stat().st_size <= 100_000
    assert list(cache.get(["0 0", "39 19"])) == ["39 19"]


def test_a_cache_that_an_earlier_release_wrote_still_opens(tmp_path):
    shutil.copy(Path(__file__).parents[3] / "fixtures" / FILE_NAME, tmp_path)
    cache = ParseCache(tmp_path, "1")
    cache.put({"": Sentence((), (), (), (), ())})
    [sentence] = cache.get(["Dogs bark"]).values()
    assert (sentence.lemmas, sentence.heads) == (("dog", "bark"), (1, 1))
