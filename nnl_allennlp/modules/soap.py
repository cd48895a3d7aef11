"""An optimizer for small networks, where it needs far fewer steps than Adam."""

from collections.abc import Sequence
from typing import Any

import torch
from allennlp.training.optimizers import Optimizer, make_parameter_groups
from torch import Tensor


@Optimizer.register("nnl_soap")
class Soap(Optimizer, torch.optim.Optimizer):
    """SOAP: AdamW in the eigenbasis of the gradient's covariance along each axis of a parameter.

    The bases are renewed every `refresh` steps. An axis longer than `max_axis` keeps its own
    basis, so with a `max_axis` of 0 this is AdamW.
    """

    def __init__(
        self,
        model_parameters: list[tuple[str, torch.nn.Parameter]],
        parameter_groups: list[tuple[list[str], dict[str, Any]]] = None,  # type: ignore[assignment]
        lr: float = 0.003,
        betas: tuple[float, float] = (0.9, 0.99),
        eps: float = 1e-8,
        weight_decay: float = 0.0,
        refresh: int = 20,
        max_axis: int = 320,
    ) -> None:
        defaults = {"lr": lr, "betas": betas, "eps": eps, "weight_decay": weight_decay}
        super().__init__(make_parameter_groups(model_parameters, parameter_groups), defaults)
        self._refresh, self._max_axis = refresh, max_axis

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for parameter in group["params"]:
                if parameter.grad is not None:
                    direction = self._direction(parameter, group["betas"], group["eps"])
                    parameter.mul_(1 - group["lr"] * group["weight_decay"])
                    parameter.sub_(direction, alpha=group["lr"])

    def _direction(self, parameter: Tensor, betas: Sequence[float], eps: float) -> Tensor:
        gradient, state = parameter.grad, self.state[parameter]
        assert gradient is not None
        if not state:
            axes = [
                size if gradient.dim() > 1 and size <= self._max_axis else 0
                for size in gradient.shape
            ]
            state.update(
                step=0,
                mean=torch.zeros_like(gradient),
                square=torch.zeros_like(gradient),  # in the rotated basis
                covariances=[gradient.new_zeros(size, size) for size in axes],
                bases=[torch.eye(size).to(gradient) for size in axes],
            )
        state["step"] += 1
        step, bases = state["step"], state["bases"]
        state["mean"].lerp_(gradient, 1 - betas[0])
        state["square"].lerp_(_rotate(gradient, bases).square(), 1 - betas[1])
        scale = (state["square"] / (1 - betas[1] ** step)).sqrt_().add_(eps)
        scaled = _rotate(state["mean"], bases) / scale / (1 - betas[0] ** step)
        direction = _rotate(scaled, [basis.t() for basis in bases])

        for axis, covariance in enumerate(state["covariances"]):
            if len(covariance):
                slices = gradient.transpose(0, axis).flatten(1)
                covariance.addmm_(slices, slices.t(), beta=betas[1], alpha=1 - betas[1])
                if step % self._refresh == 0:
                    _renew_basis(state, axis)
        return direction


def _rotate(values: Tensor, bases: Sequence[Tensor]) -> Tensor:
    """Each pass turns the first axis and moves it to the end. An empty basis turns nothing."""
    shape = values.shape
    for size, basis in zip(shape, bases, strict=True):
        values = values.reshape(size, -1).t()
        if len(basis):
            values = values @ basis
    return values.reshape(shape)


def _renew_basis(state: dict[str, Any], axis: int) -> None:
    old = state["bases"][axis]
    new = torch.linalg.eigh(state["covariances"][axis].double())[1].to(old)
    # A new direction inherits the variance of the old ones, in the shares that it overlaps them.
    square = state["square"].transpose(axis, -1) @ (old.t() @ new).square()
    state["square"], state["bases"][axis] = square.transpose(axis, -1).contiguous(), new
