import pytest

from nnl_allennlp.documents.reading import read_source
from nnl_allennlp.language.knowledge.term_lexicon import TermLexicon
from nnl_allennlp.proving.premises.premises import Premises
from nnl_allennlp.proving.premises.retrieval import terms_of

PARAPHRASES = [
    ("The office is on the second floor.", None),
    ("Bicycles travel free.", "Taking a bike costs nothing."),
    ("The physician examined the infant.", "A doctor looked at a baby."),
    ("The firm purchased three automobiles.", "The company bought cars."),
    ("The cafe shuts in winter.", "The restaurant is closed during the cold season."),
    ("A thief stole her necklace.", "Some jewellery was taken in a robbery."),
    ("Pupils must wear helmets.", "Students need protective headgear."),
    ("The storm destroyed the bridge.", "A tempest ruined the crossing."),
    ("Wages rose sharply.", "Salaries increased a lot."),
    ("The attorney resigned.", "A lawyer quit."),
    ("Puppies are welcome in the hotel.", "Guests may bring young dogs."),
    ("The film begins at dusk.", "The movie starts in the evening."),
    ("Smoking is forbidden.", "Cigarettes are banned."),
    ("The lift was repaired.", "Somebody fixed the elevator."),
    ("Tickets are inexpensive.", "Admission is cheap."),
    ("The ship sank near the coast.", "A vessel went down close to shore."),
    ("Rubbish is collected weekly.", "Trash gets picked up every seven days."),
]
FERRY = (
    "The ferry leaves every hour. Tickets are sold at the kiosk. The crossing takes 40 minutes. "
    "Ann danced on the deck."
)


@pytest.fixture(scope="module")
def miscellany(marker):
    return Premises(read_source(" ".join(sentence for sentence, _ in PARAPHRASES)), marker)


@pytest.mark.parametrize("sentence, claim", PARAPHRASES[1:])
def test_a_paraphrase_with_no_word_in_common_is_found(miscellany, sentence, claim):
    assert set(terms_of(sentence)).isdisjoint(terms_of(claim))
    assert sentence in miscellany.passage(claim).text


@pytest.mark.parametrize("source", [FERRY, "The ferry leaves every hour.", "## Ferry\nIt is old."])
@pytest.mark.parametrize("claim", ["The ferry is slow.", "Ann danced.", "Zebras are striped."])
def test_a_sentence_on_another_subject_changes_no_passage(marker, source, claim):
    plain, longer = (Premises(read_source(source + end), marker) for end in ("", " It rained."))
    assert longer.passage(claim) == plain.passage(claim)
    assert longer.nearest(claim) == plain.nearest(claim)


def test_a_heading_or_an_antecedent_decides_between_like_sentences(marker):
    source = "Pro has a desk. It costs $40. Starter has a chair. It costs $5."
    assert Premises(read_source(source), marker).nearest("Starter costs little.")[:2] in (
        [3, 2],
        [2, 3],
    )
    premises = Premises(
        read_source("## Lamps\nCovered for 2 years.\n## Rugs\nCovered for 5."), marker
    )
    assert premises.nearest("Rugs are covered.")[0] == 3


def test_a_passage_keeps_to_its_words_and_to_the_source_s_order(marker):
    premises = Premises(read_source(FERRY), marker)
    claim = "The crossing takes 40 minutes, and the ferry leaves hourly."
    assert premises.passage(claim).positions == (0, 2)
    assert premises.passage(claim, words=6).text == "The crossing takes 40 minutes."


def test_a_search_can_be_kept_to_some_chunks(marker):
    premises = Premises(read_source(["The shop is open.", "The shop is old. It rained."]), marker)
    assert premises.nearest("The shop is open.", among={1}) == [1]
    assert premises.passage("The shop is open.", among={1}).text == "The shop is old."


def test_a_user_s_lexicon_finds_a_term_that_wordnet_lacks(marker):
    lexicon = TermLexicon([("zorvex", "<", "blicket")])
    premises = Premises(read_source(f"{FERRY} Bob owns a zorvex."), marker)
    assert premises.nearest("Someone has a blicket.") == [0]
    assert premises.nearest("Someone has a blicket.", [lexicon]) == [4]


def test_a_chain_of_shared_terms_is_followed(marker):
    source = "Rex is a wug. It rained. Every wug is a dax. No dax swims."
    assert Premises(read_source(source), marker).index.linked("Rex flies.", 8) == [0, 2, 3]
