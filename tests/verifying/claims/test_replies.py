import pytest


@pytest.mark.parametrize(
    "question, answer, statement",
    [
        ("Do you ship abroad?", "No.", "We do not ship abroad."),
        ("Does the warranty cover frost?", "Yes, it does.", "The warranty covers frost."),
        ("Is breakfast included?", "**Yes** [1].", "Breakfast is included."),
        ("Is breakfast included?", "Sure! Let me check. No.", "Breakfast is not included."),
        ("Is breakfast included?", "Only on weekends.", "Breakfast is included only on weekends."),
        ("Was anyone hurt?", "No.", "Nobody was hurt."),
        ("Do any trains stop here?", "Yes.", "Some trains stop here."),
        ("Do I need a receipt?", "No, you don't need one.", "You do not need a receipt."),
        ("Is there a gym?", "I'm afraid not.", "There is no gym."),
        ("Can I renew?", "Absolutely! Anything else?", "You can renew."),
        ("Can I swim?", "Yes, if you pay.", "You can swim, if you pay."),
        ("Is the pool indoors or outdoors?", "Outdoors.", "The pool is outdoors."),
        ("Do I pay online or at the door?", "At the door.", "You pay at the door."),
        ("Do I pay by card or by cheque?", "By card.", "You pay by card."),
        ("How long are files kept?", "14 days.", "Files are kept for 14 days."),
        ("How long is the trial?", "The answer is 14 days.", "The trial is 14 days long."),
        ("Where are tickets sold?", "At the door.", "Tickets are sold at the door."),
        ("how much is shipping", "$4.99", "Shipping is $4.99."),
        ("How many seats does Pro have?", "Up to 25.", "Pro has up to 25 seats."),
        ("What time is checkout?", "11 am", "Checkout is at 11 am."),
        ("Who founded the firm?", "Ann Lee.", "Ann Lee founded the firm."),
        ("What is Lorvane used to treat?", "Hay fever.", "Lorvane is used to treat hay fever."),
        ("How often are log files rotated?", "Every day.", "Log files are rotated every day."),
        ("How do I cancel?", "Sure thing! By email.", "You cancel by email."),
    ],
)
def test_a_short_answer_becomes_a_statement_with_a_doubt(claims, question, answer, statement):
    [claim] = [claim for claim in claims(answer, question) if claim.is_checked]
    assert claim.meaning.lower() == statement.lower()
    assert claim.doubts and question.rstrip("?") in claim.assumptions[0]


def test_each_item_of_a_list_answers_the_question(meanings):
    assert meanings("- A passport\n- Two photos", "What do I need to bring?") == [
        "You need to bring a passport.",
        "You need to bring two photos.",
    ]


@pytest.mark.parametrize(
    "answer",
    ["Loans last 21 days.", "The Alder 300 extracts up to 12 litres of water per hour."],
)
def test_a_sentence_whose_verb_looks_like_a_noun_is_left_whole(claims, answer):
    [claim] = claims(answer, "How long does it last?")
    assert (claim.meaning, claim.doubts) == (answer, ())


@pytest.mark.parametrize(
    "text", ["Dogs bark.", "The firm exports rice.", "Your $75 order ships free."]
)
def test_a_short_sentence_that_looks_like_a_phrase_is_supported_by_itself(reasoner, text):
    assert reasoner.assess(text, text)["verdict"] == "supported"


@pytest.mark.parametrize(
    "answer, verdict",
    [
        ("Yes, the pool is open on Sundays.", "unsupported"),
        ("Yes, the pool is open on Mondays.", "unsupported"),
        ("Yes, the pool is not open on Sundays.", "unsupported"),
        ("No, the pool is not open on Sundays.", "supported"),
        ("No.", "supported"),
        ("Yes.", "unsupported"),
    ],
)
def test_yes_or_no_is_checked_with_what_follows_it(reasoner, answer, verdict):
    source = "The pool is open on Mondays. The pool is not open on Sundays."
    result = reasoner.assess(source, answer, "Is the pool open on Sundays?")
    assert (result["verdict"] == "supported") == (verdict == "supported")


@pytest.mark.parametrize("fragment", ["An hour", "At the front door.", "14 days.", "Yes."])
def test_a_bare_fragment_is_not_supported_by_its_words(reasoner, fragment):
    source = "Wait an hour at the front door. Files are kept for 14 days.\n\n" + fragment
    result = reasoner.assess(source, fragment)
    assert result["verdict"] == "unsupported"
    assert "is no statement" in result["spans"][0]["reason"]


def test_a_fragment_that_says_something_is_left_to_the_source(claims):
    [claim] = claims("Free parking on Sundays")
    assert claim.is_checked and claim.doubts and not claim.is_bare
