import pytest

OPEN = "The pool is open."


@pytest.mark.parametrize(
    "text, cites",
    [
        ("The pool is open [2].", (2,)),
        ("The pool is open.[2][3]", (2, 3)),
        ("The pool is **open** [1-3].", (1, 2, 3)),
        ("The **pool**[2] is *open* (Source 3).", (2, 3)),
        ("The pool is open [[2]](https://example.com/a).", (2,)),
        ("The pool is open (see Passage 1 and 3).", (1, 3)),
        ("The pool is open (handbook.pdf, p. 4).", ()),
        ("The pool is open.<sup>2</sup>", (2,)),
        ("According to passage 2, the pool is open.", (2,)),
        ("Passage 2 says that the pool is open.", (2,)),
        ("The pool is open, according to the second excerpt.", (2,)),
        ("Passage 2:\nThe pool is open.", (2,)),
        ("The pool is open.\n\nSources: [1], [2]", (1, 2)),
        ("The pool is open [1].\n\n**References**\n[1] Gym handbook, page 3", (1,)),
        ("The pool is open [^1].\n\n[^1]: handbook.pdf", (1,)),
    ],
)
def test_a_citation_is_not_part_of_the_claim(claims, text, cites):
    assert [(c.meaning, c.cites) for c in claims(text) if c.is_checked] == [(OPEN, cites)]


def test_each_sentence_has_its_own_citations(claims):
    found = claims("The pool is open. [1] The gym is shut [2]. Towels are free.")
    assert [claim.cites for claim in found] == [(1,), (2,), ()]


@pytest.mark.parametrize("text", ["The range is [1, 5].", "It prints `argv[1]` first."])
def test_other_brackets_are_kept(claims, text):
    [claim] = claims(text)
    assert (claim.meaning, claim.cites) == (text.replace("`", ""), ())


def test_sources_of_something_else_are_checked(meanings):
    assert len(meanings("Iron is vital.\n\nSources:\n- Spinach\n- Lentils")) == 3
