"""What each relation says of two statements' truth, for checking labels on small worlds."""

from nnl_allennlp.logic.relations import Relation

# The truth values of (left, right) that a relation rules out.
FORBIDDEN = {
    Relation.EQUIVALENCE: ((True, False), (False, True)),
    Relation.FORWARD_ENTAILMENT: ((True, False),),
    Relation.REVERSE_ENTAILMENT: ((False, True),),
    Relation.NEGATION: ((True, True), (False, False)),
    Relation.ALTERNATION: ((True, True),),
    Relation.COVER: ((False, False),),
    Relation.INDEPENDENCE: (),
}
