"""The relation between two aligned tokens (equations 2 to 5)."""

import torch
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError

from nnl_allennlp.logic.relations import RELATIONS, Relation
from nnl_allennlp.modules.tables import equivalence


class Constraints(FromParams):
    """The constraints of section 4.2.1.

    `symmetric`: reverse entailment is forward entailment with the tokens swapped (equation 3).
    `equivalence`: a token aligned to the same word is equivalent to it (equation 4).
    `collapse`: negation and cover are never chosen (equation 5).
    `punctuation`, which the paper lacks: a punctuation mark is an equivalence, matched or not.
    `strict_equivalence`, which only the authors' code has: no other token is an equivalence.
    """

    def __init__(
        self,
        symmetric: bool = True,
        equivalence: bool = True,
        collapse: bool = True,
        punctuation: bool = False,
        strict_equivalence: bool = False,
    ) -> None:
        if strict_equivalence and not equivalence:
            raise ConfigurationError(
                "strict_equivalence without equivalence would leave no token equivalent. "
                "Set both constraints, or turn strict_equivalence off."
            )
        self.symmetric, self.equivalence, self.collapse = symmetric, equivalence, collapse
        self.punctuation, self.strict_equivalence = punctuation, strict_equivalence


class BilinearRelations(torch.nn.Module):
    """A distribution over the seven relations, from one matrix for each relation in use.

    A bias, which equation 2 lacks, starts at `entailment_bias` for forward and reverse entailment,
    and stays there without `learn_bias`. Upward examples alone are fitted as well by equivalence
    against independence, which projection cannot turn round.

    The layer is the mean of `heads` bilinear forms. They would all get the same gradient, and so
    the same steps from Adam, so one matrix that starts at their mean stands for them.
    """

    def __init__(
        self,
        dim: int,
        constraints: Constraints,
        entailment_bias: float = 0.0,
        learn_bias: bool = True,
        heads: int = 1,
    ) -> None:
        super().__init__()
        if heads < 1:
            raise ConfigurationError(f"relation_heads is {heads}; use 1 or more.")
        self._constraints = constraints
        suppressed = [Relation.NEGATION, Relation.COVER] if constraints.collapse else []
        if constraints.strict_equivalence:
            suppressed.append(Relation.EQUIVALENCE)
        used = [relation for relation in RELATIONS if relation not in suppressed]
        shared = {Relation.REVERSE_ENTAILMENT: Relation.FORWARD_ENTAILMENT}
        shared = shared if constraints.symmetric else {}
        owners = [relation for relation in used if relation not in shared]
        self._forward_index = owners.index(Relation.FORWARD_ENTAILMENT)
        self._matrices = torch.nn.Parameter(torch.randn(heads, len(owners), dim, dim).mean(0) / dim)
        entailments = torch.tensor([relation.converse != relation for relation in owners])
        self._bias = torch.nn.Parameter(entailments * float(entailment_bias), learn_bias)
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
