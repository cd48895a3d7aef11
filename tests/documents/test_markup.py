import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from nnl_allennlp.documents.reading import read_source


@pytest.mark.parametrize(
    "source",
    [
        "The fee is **15%**.",
        "The [fee](https://example.com/a_(b)) is `15%`.",
        "The fee is ~~10%~~ 15%.",
        "The fee <!-- never -->is 15%. ![A chart](a.png)",
        "The fee is <span hidden>not </span>15&#37;.",
        "<p>The fee is <del>10%</del> <b>15%</b>.<sup><a href='#n'>1</a></sup></p>",
        "<p>The\n  fee is&nbsp;15%.</p><script>document.write('It is 5%.')</script>",
        "<html><style>.old {display: none}</style><p class=old>It is 5%.<p>The fee is 15%.",
        "<html><nav>Home</nav><p>The fee is 15%.</p><p style='font-size:0'>It is 5%.</p>",
        "<html><table><tr><td><h1></h1>The fee is 15%.</td></tr></table>",
        "<html>" + "<div>" * 2000 + "The fee is 15%.",
    ],
    ids=lambda source: source[:50],
)
def test_only_what_a_reader_sees_is_read_and_offsets_lead_back(source):
    [block] = read_source(source).blocks
    assert block.text == "The fee is 15%."
    assert source[slice(*block.original((4, 7)))] == "fee"


@pytest.mark.parametrize(
    "source",
    [
        "> Bob left.\n\n- [ ] Pay\n  - [x] Sign",
        "<blockquote>Bob left.</blockquote><ul><li><input type=checkbox>Pay"
        "<ul><li><input type=checkbox checked>Sign</ul></ul>",
    ],
    ids=["Markdown", "HTML"],
)
def test_quotations_tasks_and_nesting(source):
    found = [(b.text, b.is_quoted, b.is_ticked, b.level) for b in read_source(source).blocks]
    assert found == [
        ("Bob left.", True, None, 0),
        ("Pay", False, False, 0),
        ("Sign", False, True, 1),
    ]


def test_a_merged_cell_stands_in_each_row_that_it_covers(outline):
    page = (
        "<table><tr><th>Zone<th>Plan<th>Price</tr><tr><td rowspan=2>East</td><td>Basic</td>"
        "<td>$10</td></tr><tr><td>Plus</td><td>$25</td></tr></table>"
    )
    assert outline(page)[-1] == "record: Zone: East; Plan: Plus; Price: $25"


def test_nothing_is_fetched(outline):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}/a"
        tags = f"<link rel=stylesheet href={url}><img src={url}><iframe src={url}></iframe>"
        try:
            found = [outline(f"<html>{tags}<script src={url}></script>Ann sang."), outline(url)]
        finally:
            server.shutdown()
    assert found == [["paragraph: Ann sang."], [f"paragraph: {url}"]] and not asked
