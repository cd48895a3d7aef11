import re

import pytest

from nnl_allennlp.language.text.tables import read_table
from nnl_allennlp.verifying.claims.vocabulary import has_a


@pytest.mark.parametrize(
    "text",
    [
        "Sure!",
        "Sure thing! 😊 Happy to help.",
        "Good evening, Mr. Patel.",
        "What a thoughtful question!",
        "I'd be delighted to walk you through it.",
        "Thanks so much for your patience while I looked into this.",
        "I'm sorry to hear that you're having trouble.",
        "Enjoy your trip!",
        "Let me know if you'd like more details on the sauna.",
        "Would you like me to book it?",
        "Here is a summary:",
        "## Key points",
        "# Opening hours",
        "(Word count: 85)",
        "Best regards,\nAlex\nCustomer Support",
    ],
)
def test_small_talk_is_not_checked(claims, text):
    assert {claim.is_checked for claim in claims(text)} == {False}


@pytest.mark.parametrize(
    "text",
    [
        "I'm sorry, but the policy doesn't say whether Brightloom offers price matching.",
        "I don't see anything about parking in the provided context.",
        "That information isn't in the documents I was given.",
        "This is outside the scope of the provided documents.",
        "The sources are silent on pets.",
        "The article doesn't name the contractor.",
        "Nothing in the context addresses this.",
        "It's not clear from the article whether he was charged.",
        "Unable to answer based on given passages.",
        "I have searched the documents but found nothing relevant.",
        "I can't find that. You may want to check with the front desk.",
    ],
)
def test_a_refusal_is_not_checked(claims, text):
    assert {claim.is_checked for claim in claims(text)} == {False}


@pytest.mark.parametrize(
    "text",
    [
        "Enjoy your complimentary upgrade!",
        "Thanks for being a Gold member.",
        "Feel free to bring your dog.",
        "Good luck with your exam on Friday!",
        "I have refunded your order.",
        "I have updated your details.",
        "Let's meet on Monday.",
        "Take care on the wet stairs.",
        "Happy hour starts at five.",
        "Help is available.",
        "Your name is here.",
        "Let me waive the fee.",
        "Have a valid passport.",
        "Access is not available.",
        "There is no response from the server.",
        "You need a reference.",
        "That sounds like a faulty battery.",
        "Here is your $20 voucher.",
        "The policy does not cover floods.",
        "The report did not name the suspect.",
        "No information is shared with advertisers.",
        "The data is not encrypted.",
        "Police have no information about the driver.",
        "Please call 555-0100 for more information.",
        "According to the police, the car was stolen.",
    ],
)
def test_a_claim_that_resembles_talk_is_checked_whole(meanings, text):
    assert meanings(text) == [text]


@pytest.mark.parametrize(
    "text, claim",
    [
        ("Great question — the pool is open.", "The pool is open."),
        ("Have a great stay, and remember that checkout is at 11.", "Checkout is at 11."),
        ("I'm sorry that your flight was cancelled.", "Your flight was cancelled."),
        ("Don't worry, there is no fee.", "There is no fee."),
        ("Did you know that the pool is free?", "The pool is free."),
        ("The pool is open, hope that helps!", "The pool is open."),
        ("The context doesn't say, but parking is free.", "Parking is free."),
        ("Based on the given passages, it appears that the pool is open.", "The pool is open."),
        ("Best regards,\nAlex\n\nParking is free.", "Parking is free."),
    ],
)
def test_a_claim_inside_talk_is_checked(meanings, text, claim):
    assert meanings(text) == [claim]


@pytest.mark.parametrize("row", read_table("polite_phrases"), ids=lambda row: row["example"])
def test_each_polite_phrase(meanings, row):
    assert re.search(row["pattern"], row["example"], re.IGNORECASE)
    assert meanings(f"{row['example']}\n\nThe pool is open.") == ["The pool is open."]


@pytest.mark.parametrize("row", read_table("conversation_words"), ids=lambda row: row["class"])
def test_each_class_of_conversational_words(meanings, row):
    assert has_a(row["example"], row["class"])
    assert meanings(row["example"] + "\n\nThe pool is open.")[0].endswith("The pool is open.")
