import pytest

from nnl_allennlp.language.knowledge.legibility import reading_doubts
from nnl_allennlp.language.text.tables import read_table

UNREADABLE = [
    *("isnÕt", "isn?t", "isn??t", "isn\ufffdt", "isnÆt", "isnít", "isn_t", 'isn"t', "isn''t"),
    *("isn\\u2019t", "isn\\'t", "isn%27t", "isn=E2=80=99t", "isn&#39t", "ISN?T", "isn;t"),
    *(
        "is'nt",
        "ins't",
        "n0t",
        "nto",
        "n*t",
        "nоt",
        "nevr",
        "niet",
        "nicht",
        "не",
        "AnnÕs",
        "Ann?s",
    ),
]
FOREIGN = [
    "Het medicijn is niet veilig.",
    "HET MEDICIJN IS NIET VEILIG.",
    "Der Hund schläft nicht.",
    "Der Hund schläft.",
    "Le médicament n'est pas sûr.",
    "La tienda no abre los domingos.",
    "Mbwa hapigi kelele usiku.",
    "الدواء ليس آمنا",
]
ENGLISH = [
    "Ludwig van Beethoven wrote it.",
    "Kathleen didn't visit Fond du Lac",
    "Imatinib, dasatinib, nilotinib",
    "Pembrolizumab inhibits PD-1 and TNFα.",
    "It was a faux pas.",
    "The café serves crème brûlée à la carte.",
    "Teh pacakge was recieved yesterday.",
    "It doesnt matter, and he cannot come.",
    'She sang "Ich bin nicht müde" at the end of the show.',
    "Tokyo (東京) is the capital of Japan.",
    "See https://example.org/a?s=1 or ask.",
    "Is it safe?Yes, it is.",
    "A fever is noting to the cannon's donut.",
    "227 sq mi (588 sq km)",
    "U.S.",
    "Plants die.",
    "",
]


@pytest.mark.parametrize("word", UNREADABLE)
def test_an_unreadable_word_is_named(word):
    [doubt] = reading_doubts(f"The drug {word} safe for children.")
    assert doubt.kind == "unreadable word" and f"“{word}”" in doubt.text


@pytest.mark.parametrize("text", [*FOREIGN, *(row["example"] for row in read_table("languages"))])
def test_another_language_is_told_so(text):
    [doubt] = reading_doubts(text)
    assert doubt.kind == "not English" and "is not English" in doubt.text


@pytest.mark.parametrize("text", ENGLISH)
def test_names_terms_loanwords_and_typos_are_readable(text):
    assert reading_doubts(text) == ()
