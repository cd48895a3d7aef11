import pytest

from nnl_allennlp.errors import InputError
from nnl_allennlp.language.storage.downloads.pipeline import install_pipeline


@pytest.mark.parametrize("name", ["en", "english", "./absent", "en-core-web-md"])
def test_what_is_no_pipelines_name_is_refused_before_any_download(name):
    with pytest.raises(InputError, match=f"'{name}' is not the name.*en_core_web_md"):
        install_pipeline(name, [], print)
