"""Muon for the weight matrices and Adam for the rest, which learns more from a minute of CPU than Adam alone."""

import torch
from torch import Tensor, nn

_MOMENTUM = 0.92
_DECAY = 0.05


def _orthogonal(matrix: Tensor) -> Tensor:
    """Roughly the nearest matrix whose singular values are all 1, by Keller Jordan's Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


class Optimiser:
    def __init__(self, model: nn.Module) -> None:
        matrices = [weights for weights in model.parameters() if weights.ndim > 1][:-1]  # not the output layer
        self._momenta = {weights: torch.zeros_like(weights) for weights in matrices}
        others = [weights for weights in model.parameters() if weights not in self._momenta]
        self._adam = torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate / 2
        self._adam.step()
        for weights, momentum in self._momenta.items():
            momentum.lerp_(weights.grad, 1 - _MOMENTUM)
            update = _orthogonal(weights.grad.lerp(momentum, _MOMENTUM).flatten(1))
            weights.mul_(1 - rate * _DECAY)
            weights.sub_(update.view(weights.shape), alpha=rate * 0.2 * max(update.shape) ** 0.5)
