"""The memory-enhanced module network (equations 7 to 13)."""

# ruff: noqa: UP045 (AllenNLP builds `Optional[X]` from a config, but not `X | None`)

from typing import Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.nn import Activation

from nnl_allennlp.logic.relations import Relation
from nnl_allennlp.modules.aggregators.aggregator import Aggregator
from nnl_allennlp.modules.aggregators.order import JoinOrder
from nnl_allennlp.modules.aggregators.sequential import SequentialAggregator
from nnl_allennlp.modules.probabilities import refuse_negative
from nnl_allennlp.modules.tables import NUM_RELATIONS, equivalence, module_tables

_LOWEST_LOGIT = -15.0  # a gate never shuts entirely, so some state always keeps its mass
_LEAST_MASS = 1e-5  # a softmax could not tell smaller scores apart, or from those with no proof


@Aggregator.register("memory")
class MemoryAggregator(Aggregator):
    """Gates each of the 49 modules of a join by what a memory of the nodes so far returns.

    `order` is `sequential` (the default) or `tree`. The gates start equal, near
    sigmoid(`gate_bias`), so training starts from the plain join. The scores sum to one, or
    without `normalize` to what the gates let through.

    The query, the key and the value each come from two layers with an `activation` between them,
    ReLU by default. With `share_key_and_value`, one network gives the last two.

    Without `gate_equivalence`, the modules that take an equivalence all share one gate. Joining
    an equivalence then changes nothing, as in the logic. `independence_bias` is added to the
    initial logit of the modules whose result is independence.
    """

    def __init__(
        self,
        context_dim: int,
        hidden_dim: Optional[int] = None,
        order: Optional[Aggregator] = None,
        gate_bias: float = 0.0,
        gate_equivalence: bool = True,
        independence_bias: float = 0.0,
        activation: Optional[Activation] = None,
        share_key_and_value: bool = False,
        normalize: bool = True,
    ) -> None:
        super().__init__()
        order = order or SequentialAggregator()
        if not isinstance(order, JoinOrder):
            raise ConfigurationError(
                f"{type(order).__name__} has no modules to gate. "
                "Set the memory aggregator's order to sequential or tree."
            )
        hidden_dim = hidden_dim or context_dim
        self._order = order
        self._context_dim = context_dim
        self._gate_equivalence = gate_equivalence
        self._normalize = normalize
        sizes = context_dim, hidden_dim, activation or torch.nn.ReLU()
        self._query, self._key = _two_layers(*sizes), _two_layers(*sizes)
        self._value = None if share_key_and_value else _two_layers(*sizes)
        self._gate = torch.nn.Linear(hidden_dim, NUM_RELATIONS**2)
        lost = module_tables(self._gate.bias).output[:, Relation.INDEPENDENCE]
        with torch.no_grad():
            self._gate.bias.copy_(gate_bias + independence_bias * lost)

    def get_context_dim(self) -> int:
        return self._context_dim

    def needs_tree(self) -> bool:
        return self._order.needs_tree()

    def gates(
        self, context: torch.Tensor | None, mask: torch.Tensor, tree: torch.Tensor | None = None
    ) -> torch.Tensor:
        """(batch, joins, 7, 7): each join's gates, which depend on no later node."""
        if context is None:
            raise ConfigurationError("The memory aggregator needs a context vector for each step.")
        if context.size(-1) != self._context_dim:
            raise ConfigurationError(
                f"The memory aggregator's context_dim is {self._context_dim}, but its context "
                f"vectors have {context.size(-1)} numbers. Set context_dim to {context.size(-1)}."
            )
        nodes, visited = self._order.visit(context, mask, tree)
        joins = nodes[:, nodes.size(1) - visited.size(1) :]
        keys = self._key(nodes)
        values = keys if self._value is None else self._value(nodes)
        match = self._query(joins) @ keys.transpose(1, 2)  # (batch, joins, nodes)
        attention = match.masked_fill(~visited, torch.finfo(match.dtype).min).softmax(-1)  # (11)
        # Bounded values, so that a penalty on the gates' weights truly limits the gates.
        response = attention @ values.tanh()  # (12)
        gates = self._gate(response).clamp(min=_LOWEST_LOGIT).sigmoid()
        gates = gates.unflatten(-1, (NUM_RELATIONS, NUM_RELATIONS))
        if self._gate_equivalence:
            return gates
        same = equivalence(gates).bool()
        return torch.where(same | same.unsqueeze(1), gates[..., :1, :1], gates)

    def forward(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        context: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        refuse_negative(relations, "the aggregator's relations", mask)
        gates = self.gates(context, mask, tree)
        shares = self._order.join(relations, mask, gates, tree)
        if self._normalize:
            return shares
        return shares * self._order.gated_mass(relations, mask, gates, tree).clamp(min=_LEAST_MASS)

    def decode(
        self,
        relations: torch.Tensor,
        mask: torch.Tensor,
        allowed: torch.Tensor,
        context: torch.Tensor | None = None,
        tree: torch.Tensor | None = None,
    ) -> torch.Tensor:
        gates = self.gates(context, mask, tree)
        return self._order.best_path(relations, mask, allowed, gates, tree)


def _two_layers(input_dim: int, dim: int, activation: torch.nn.Module) -> torch.nn.Module:
    return torch.nn.Sequential(
        torch.nn.Linear(input_dim, dim), activation, torch.nn.Linear(dim, dim)
    )
