import pytest

from nnl_allennlp.errors import InputError, MissingResourceError
from nnl_allennlp.files.isolation import isolated


def reciprocals(numbers):
    return [1 / number for number in numbers]


def test_each_failure_takes_its_own_place():
    results = isolated(reciprocals, [1, 0, 2, 4, "x"])
    assert [results[index] for index in (0, 2, 3)] == [1, 0.5, 0.25]
    assert isinstance(results[1], InputError) and "ZeroDivisionError" in str(results[1])
    assert "TypeError" in str(results[4])


def test_a_missing_resource_stops_the_run():
    def work(items):
        raise MissingResourceError("no WordNet")

    with pytest.raises(MissingResourceError):
        isolated(work, [1, 2])


def test_debugging_shows_the_traceback(monkeypatch):
    monkeypatch.setenv("NNL_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        isolated(reciprocals, [1, 0])
