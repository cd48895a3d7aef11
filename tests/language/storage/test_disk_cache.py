import pytest

from nnl_allennlp.language.storage.disk_cache import FILE_NAME, DiskCache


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
