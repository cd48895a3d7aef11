"""The relation between two aligned tokens (equations 2 to 5)."""

import torch
from allennlp.common import FromParams

from nnl_allennlp.logic.relations import RELATIONS, Relation
from nnl_allennlp.modules.tables import equivalence


class Constraints(FromParams):
    """The constraints of section 4.2.1.

    `symmetric`: reverse entailment is forward entailment with the tokens swapped (equation 3).
    `equivalence`: a token aligned to the same word is equivalent to it (equation 4).
    `collapse`: negation and cover are never chosen (equation 5).
    `punctuation`, which the paper lacks: a punctuation mark is an equivalence, matched or not.
    """

    def __init__(
        self,
        symmetric: bool = True,
        equivalence: bool = True,
        collapse: bool = True,
        punctuation: bool = False,
    ) -> None:
        self.symmetric, self.equivalence, self.collapse = symmetric, equivalence, collapse
        self.punctuation = punctuation


class BilinearRelations(torch.nn.Module):
    """A distribution over the seven relations, from one matrix for each relation in use.

    A learned bias, which equation 2 lacks, starts at `entailment_bias` for forward and reverse
    entailment. Upward examples alone are fitted as well by equivalence against independence,
    which projection cannot turn round.
    """

    def __init__(self, dim: int, constraints: Constraints, entailment_bias: float = 0.0) -> None:
        super().__init__()
        self._constraints = constraints
        suppressed = (Relation.NEGATION, Relation.COVER) if constraints.collapse else ()
        used = [relation for relation in RELATIONS if relation not in suppressed]
        shared = {Relation.REVERSE_ENTAILMENT: Relation.FORWARD_ENTAILMENT}
        shared = shared if constraints.symmetric else {}
        owners = [relation for relation in used if relation not in shared]
        self._forward_index = owners.index(Relation.FORWARD_ENTAILMENT)
        self._matrices = torch.nn.Parameter(torch.randn(len(owners), dim, dim) / dim)
        entailments = torch.tensor([relation.converse != relation for relation in owners])
        self._bias = torch.nn.Parameter(entailments * float(entailment_bias))
        # Scores are computed for the owners, then the shared relation, then a suppressed one.
        computed = [*owners, *shared]
        self._columns = [computed.index(r) if r in used else len(computed) for r in RELATIONS]

    def logits(self, premise: torch.Tensor, hypothesis: torch.Tensor) -> torch.Tensor:
        """Two (..., dim) tensors to (..., 7) scores, minus infinity for a suppressed relation."""
        transformed = torch.nn.functional.linear(hypothesis, self._matrices.flatten(0, 1))
        transformed = transformed.unflatten(-1, self._matrices.shape[:2])  # (..., owners, dim)
        scores = [(transformed * premise.unsqueeze(-2)).sum(-1) + self._bias]
        if self._constraints.symmetric:
            swapped = (hypothesis @ self._matrices[self._forward_index]) * premise
            scores.append(swapped.sum(-1, keepdim=True) + self._bias[self._forward_index])
        scores.append(torch.full_like(premise[..., :1], -torch.inf))
        return torch.cat(scores, dim=-1)[..., self._columns]

    def forward(
        self, premise: torch.Tensor, hypothesis: torch.Tensor, scored: torch.Tensor
    ) -> torch.Tensor:
        """(batch, steps, 7). A step that is not `scored` is an equivalence, and costs nothing."""
        local = equivalence(premise).repeat(*scored.shape, 1)
        rows = scored.flatten().nonzero().squeeze(1)
        pairs = (vectors.flatten(0, 1).index_select(0, rows) for vectors in (premise, hypothesis))
        probabilities = self.logits(*pairs).softmax(-1).to(local.dtype)
        return local.flatten(0, 1).index_copy(0, rows, probabilities).view_as(local)
