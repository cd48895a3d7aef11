from hypothesis import given, settings
from hypothesis import strategies as st

from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.proving.premises.premises import Premises

WORDS = ["Sorry", "no", "that", "is", "false", "only", "if", "so", "it", "not", "Risks", "5", "I"]
MARKS = [".", ". ", ":", "!", "?", ",", '"', ")", "\n", "\n\n", "\n- ", "\n## ", "\n> ", "Ann: "]


@settings(derandomize=True, deadline=None, max_examples=120)
@given(st.lists(st.sampled_from([*(f" {w}" for w in WORDS), *MARKS]), min_size=4, max_size=12))
def test_every_sentence_has_a_licence_or_a_doubt_and_never_both(marker, pieces):
    premises = Premises(read_source(f"The shop is open. {''.join(pieces)}\n\nAnn left."), marker)
    for position, sentence in enumerate(premises.sentences):
        evidence = premises.evidence(position)
        assert bool(evidence.licence) != bool(evidence.doubts)
        assert position in premises.passage(sentence).positions or (
            premises.positions[sentence] != position
        )
        assert premises.readings(position, "It is open.")[0].text == sentence
