import pytest

from nnl_allennlp.language.text.words import join_words
from nnl_allennlp.logic.projectivity import IDENTITY, Signature
from nnl_allennlp.logic.proof import Step
from nnl_allennlp.logic.relations import LABELS, Relation
from nnl_allennlp.logic.writing import write_proof


def _step(premise_span, hypothesis_span, relation, signature=IDENTITY, source="rule", **keys):
    """A step, and further keys for its written form."""
    return Step(
        premise_span, hypothesis_span, Relation.parse(relation), signature, source, 0.9
    ), keys


def _prediction(premise, hypothesis, steps, **keys):
    written = write_proof(step for step, _ in steps)
    proof = [step | more for step, (_, more) in zip(written, steps, strict=True)]
    label = Relation.parse(proof[-1]["state"]).label if proof else "entailment"
    return {
        "label": label,
        "label_probs": {name: 0.9 if name == label else 0.05 for name in LABELS},
        "premise_tokens": premise.split(),
        "hypothesis_tokens": hypothesis.split(),
        "proof": proof,
        **keys,
    }


def _answer(premise, hypothesis, steps, **keys):
    """A prediction with the keys that `Reasoner` adds."""
    answer = _prediction(premise, hypothesis, steps, assumptions=[])
    for side in ("premise", "hypothesis"):
        answer[f"{side}_text"] = join_words(answer[f"{side}_tokens"])
        answer[f"{side}_polarity"] = ["up"] * len(answer[f"{side}_tokens"])
    status = "proved" if all(step.get("sure") for step in answer["proof"]) else "likely"
    return {**answer, "status": "unproved" if answer["label"] == "neutral" else status, **keys}


@pytest.fixture
def edits():
    """A prover's proof, with a substitution and an insertion, not in the order of the words."""
    under_no = {"signature": Signature.ANTI_ADDITIVE, "operators": ["no"]}
    return _prediction(
        "No animals sleep .",
        "No cats sleep in boxes .",
        [
            _step((3, 3), (3, 5), ">", rule="modifier", **under_no),
            _step((1, 2), (1, 2), ">", source="wordnet", **under_no),
        ],
        premise_polarity=["up", "down", "down", "up"],
        hypothesis_polarity=["up", "down", "down", "down", "down", "up"],
    )


@pytest.fixture
def passive():
    return _prediction(
        "The poodle bit the man today",
        "The man was bitten by the dog",
        [
            _step((0, 5), (0, 7), "=", rule="passive"),
            _step((1, 2), (6, 7), "<", source="wordnet"),
            _step((5, 6), (7, 7), "<", rule="modifier"),
        ],
    )


@pytest.fixture
def tokenwise():
    """A tree model's proof: a step for each hypothesis token, with attention that crosses."""
    return _prediction(
        "Some poodles run",
        "Some dogs sit",
        [
            _step((0, 1), (0, 1), "=", source="identity"),
            _step((2, 3), (1, 2), "<", source="network"),
            _step((1, 2), (2, 3), "|", source="network"),
        ],
        tree=[[0, 1], 2],
        attention=[[0.8, 0.1, 0.1], [0.1, 0.3, 0.6], [0.2, 0.7, 0.1]],
        local_relations=[
            [1, 0, 0, 0, 0, 0, 0],
            [0.1, 0.9, 0, 0, 0, 0, 0],
            [0.1, 0, 0, 0, 0.9, 0, 0],
        ],
    )


@pytest.fixture
def markup():
    """Markup in every field that a user's text can reach."""
    hostile = '</script><script>document.title="ran"</script><!--<script>'
    return _prediction(
        f"<b>bold</b> &amp; $x^$ {hostile}",
        "<img/src=x/onerror=document.title='ran'> &amp; $x^$ {{7*7}}",
        [
            _step((0, 1), (0, 1), "<", operators=["<u>no</u>"], rule="<s>"),
            _step((3, 4), (3, 4), "#"),
        ],
        tree=[0, 1],
        id='"><h2>id</h2>',
    )


@pytest.fixture
def guessed():
    """A rewrite, a doubtful rule and a judged step."""
    passive = {"rule": "passive", "reason": "The passive says the same.", "rewrite": True}
    asked = ["The mayor signed it.", "The mayor approved it."]
    steps = [
        ((0, 8), (0, 8), "=", {**passive, "sure": True}, "signed by the mayor at noon"),
        ((5, 7), (7, 7), "<", {"doubt": "It may be a deadline."}, "signed by the mayor"),
        ((2, 3), (3, 4), "<", {"source": "judge", "asked": asked}, "approved by the mayor"),
    ]
    return _answer(
        "The mayor signed the bill at noon .",
        "The bill was approved by the mayor .",
        [
            _step(*edit, **{"sure": False, "sentence": f"The bill was {rest}.", **keys})
            for *edit, keys, rest in steps
        ],
        assumptions=["It is the same mayor."],
    )


@pytest.fixture
def denied():
    """A contradiction, with steps of grammar on both sides of the one that matters."""
    steps = [
        ((1, 2), (1, 1), "=", "function word", "Ann not lend maps."),
        ((2, 3), (1, 1), "^", "negation", "Ann lend maps."),
        ((3, 4), (1, 2), "=", "inflection", "Ann lends maps."),
    ]
    return _answer(
        "Ann does not lend maps .",
        "Ann lends maps .",
        [_step(*edit, rule=rule, sure=True, sentence=text) for *edit, rule, text in steps],
    )


@pytest.fixture
def source():
    filler = "Nothing of note is said here.\n" * 60
    return (
        f"Ann does not\nlend maps. Loans last 21 days.\n\n{filler}"
        "All members vote. Bo is a member. Ann lends maps."
    )


@pytest.fixture
def claims(source, denied):
    """What `Reasoner.verify` gives: a conflict, parts, lemmas, nothing found and an error."""

    def cite(index, text, **keys):
        start = source.index(text)
        return {"index": index, "span": [start, start + len(text)], "text": text, **keys}

    def lemma(statement, *grounds):
        return {"statement": statement, "from": grounds, "reason": "All means each.", "sure": True}

    loans, members = cite(1, "Loans last 21 days."), cite(63, "Bo is a member.")
    longer = _step((2, 3), (2, 3), "|", sure=False, sentence="Loans last 28 days.")
    parts = [
        _answer("Bo is a member .", "Bo is a member .", [], evidence=[members]),
        _answer("Loans last 21 days .", "Loans last 28 days .", [longer], evidence=[loans]),
    ]
    both = "Bo is a member and loans last 28 days ."
    refuted = {"part": 1, "reason": "The second part is refuted.", "sure": False, "sentence": both}
    unknown = _step((0, 3), (0, 3), "#", source="network", sure=False, sentence="Owls eat mice.")
    answers = [
        {
            **denied,
            "evidence": [cite(0, "Ann does not\nlend maps.")],
            "conflict": [cite(64, "Ann lends maps.", label="entailment", status="proved")],
        },
        _answer(
            "Loans last 21 days .",
            both,
            [_step((0, 5), (0, 10), "|", source="parts", **refuted)],
            evidence=[loans],
            parts=parts,
        ),
        _answer(
            "Bo votes .",
            "Bo votes .",
            [],
            evidence=[cite(62, "All members vote."), members],
            lemmas=[lemma("Bo votes.", {"premise": 62}, {"premise": 63})],
        ),
        _answer("All members vote .", "Owls eat mice .", [unknown], evidence=[]),
        {"error": "the claim is too long"},
    ]
    return [
        {"claim": {"index": n, "text": answer.get("hypothesis_text", "On and on.")}, **answer}
        for n, answer in enumerate(answers)
    ]


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens a page offline, and fails on any error or any request beyond the file."""
    requests, errors, pages = [], [], []
    path = tmp_path / "report.html"

    def load(html, width=1200, **options):
        page = browser.new_page(offline=True, viewport={"width": width, "height": 700}, **options)
        pages.append(page)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield load
    for page in pages:
        page.close()
    assert (requests, errors) == ([path.as_uri()], [])
