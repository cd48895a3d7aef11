import gc

import pytest

from nnl_allennlp.collector import collector_paused


def test_the_collector_is_left_as_it_was_found_even_after_an_error():
    with pytest.raises(KeyError), collector_paused():
        with collector_paused():
            assert not gc.isenabled()
        assert not gc.isenabled()
        raise KeyError
    assert gc.isenabled()
