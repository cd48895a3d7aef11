import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest
from waitress import wasyncore

from nnl_allennlp import Reasoner
from nnl_allennlp.cli.main import build_parser, main
from nnl_allennlp.serving.app import make_app
from nnl_allennlp.serving.limits import Limits
from nnl_allennlp.serving.server import address_of, claim_port, make_server

ROW = {"id": 7, "source": "No animals may enter.", "answer": "No cats may enter."}
PAIR = {"premise": "No animals sleep.", "hypothesis": "No cats sleep."}


@pytest.fixture(scope="module")
def reasoner():
    return Reasoner(judge=None)


@pytest.fixture
def client(reasoner):
    return make_app(reasoner, Limits(2000, 2, 100), ["localhost"]).test_client()


@pytest.fixture
def bound(reasoner):
    """The socket of a real server."""
    with claim_port("127.0.0.1", 0) as bound:
        server = make_server(reasoner, bound, Limits())
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        yield bound
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
        thread.join(10)


def test_it_answers_as_the_reasoner_does(client, reasoner):
    assert client.post("/assess", json=ROW).json == next(reasoner.assess_all([ROW]))
    as_curl_sends_it = {
        "data": json.dumps(PAIR),
        "content_type": "application/x-www-form-urlencoded",
    }
    assert client.post("/prove", **as_curl_sends_it).json == reasoner.prove(**PAIR)


@pytest.mark.parametrize(
    "path, body, status, message",
    [
        ("/assess", "", 400, "invalid JSON"),
        ("/assess", "[" * 1500, 400, "brackets more than 100 deep"),
        ("/assess", [ROW], 400, "expected a JSON object, not an array"),
        ("/assess", {"source": "A cat."}, 400, "the key 'answer' is missing"),
        ("/assess", ROW | {"source": 5}, 400, "the source is a number"),
        ("/assess", ROW | {"answer": "..."}, 400, "has no words"),
        ("/assess", b'{"source": "caf\xe9", "answer": "Yes."}', 400, "not valid Unicode"),
        ("/assess", ROW | {"answer": "so " * 40}, 400, "the limit of 100 characters"),
        ("/assess", ROW | {"source": "so " * 700}, 413, "more than 2,000 bytes"),
        ("/prove", PAIR | {"hypothesis": ""}, 400, "the hypothesis is empty"),
        ("/prove", PAIR | {"lexicon": "terms.tsv"}, 400, "the lexicon is not a list"),
        ("/verify", ROW, 404, "POST to /assess or /prove"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_gets_a_4xx_and_its_message(client, path, body, status, message):
    reply = client.post(path, data=body if isinstance(body, str | bytes) else json.dumps(body))
    assert reply.status_code == status and message in reply.json["error"]


def test_a_path_in_a_request_is_only_text(client, tmp_path):
    (path := tmp_path / "policy.txt").write_text(ROW["source"])
    for source in (str(path), path.as_uri(), [str(path)]):
        assert (
            client.post("/assess", json=ROW | {"source": source}).json["verdict"] == "unsupported"
        )
    assert client.get("/static/app.py").status_code == 404


@pytest.mark.parametrize("header", [{"Host": "other.invalid"}, {"Origin": "http://other.invalid"}])
def test_another_sites_page_is_refused(client, header):
    assert client.post("/assess", json=ROW, headers=header).status_code == 403


def test_a_full_queue_refuses_at_once_and_recovers(client, reasoner, monkeypatch):
    def held(*_):
        arrived.release()
        assert may_go.wait(30)
        return {"verdict": "supported"}

    arrived, may_go = threading.Semaphore(0), threading.Event()
    monkeypatch.setattr(reasoner, "assess", held)
    with ThreadPoolExecutor(2) as threads:
        others = [client.application.test_client() for _ in range(2)]
        waiting = [threads.submit(other.post, "/assess", json=ROW) for other in others]
        assert arrived.acquire(timeout=30) and arrived.acquire(timeout=30)
        refused = client.post("/assess", json=ROW)
        may_go.set()
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    assert [each.result().status_code for each in waiting] == [200, 200]
    assert client.post("/assess", json=ROW).status_code == 200


def test_no_text_is_logged_even_by_a_bug(client, reasoner, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    client.post("/assess", json=ROW)
    monkeypatch.setattr(reasoner, "assess", lambda source, *_: {}[source])
    reply = client.post("/assess", json=ROW)
    assert reply.status_code == 500 and "KeyError" in caplog.text
    assert "may enter" not in caplog.text + reply.text


def test_it_listens_on_this_machine_alone_and_names_a_port_in_use(capsys):
    assert build_parser("serve").parse_args(["serve"]).host == "127.0.0.1"
    with claim_port("127.0.0.1", 0) as taken:
        taken.listen()
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 2
    assert "choose another --host or --port" in capsys.readouterr().err


@pytest.mark.slow
def test_sixteen_clients_each_get_their_own_answers(bound, reasoner, frequent_switches):
    def rows(client):
        for turn in range(3):
            source = f"Ann bought {client + 2} red lamps. Bo sold {turn + 2} rugs."
            answer = f"Ann bought {client + 2 + turn} lamps. Bo sold rugs."
            yield {"id": [client, turn], "source": source, "answer": answer}

    def ask(client):
        connection = HTTPConnection(*bound.getsockname(), timeout=120)
        together.wait()
        for row in rows(client):
            connection.request("POST", "/assess", json.dumps(row))
            yield json.load(connection.getresponse())

    together = threading.Barrier(16)
    with ThreadPoolExecutor(16) as threads:
        replies = list(threads.map(list, map(ask, range(16))))
    assert replies == [list(Reasoner(judge=None).assess_all(rows(n))) for n in range(16)]


@pytest.mark.slow
def test_the_page_takes_a_source_a_question_and_an_answer(bound, browser):
    page, requests, errors = browser.new_page(), set(), []
    page.on("request", lambda request: requests.add(request.url))
    page.on("pageerror", errors.append)
    page.goto(address_of(bound))
    source = "\n# Rules\n\nThe shop does not sell wine.\n\n`</textarea><img src=x>`"
    page.get_by_label("Source").fill(source)
    page.get_by_label("Question").fill("Does the shop sell wine?")
    page.get_by_label("Answer to check").fill("Yes.")
    page.get_by_role("button", name="Check").click()
    page.click("#claim-1 > summary")
    assert "contradicted" in page.inner_text("#summary")
    assert page.inner_text(".cited.chosen") == "The shop does not sell wine."
    assert page.input_value("[name=source]") == source and page.locator("img").count() == 0
    page.fill("[name=answer]", "...")
    page.get_by_role("button", name="Check").click()
    assert "has no words" in page.get_by_role("alert").inner_text()
    assert (requests, errors) == ({address_of(bound)}, [])
