"""Keller Jordan's Muon optimiser, for filters that batch normalisation follows.

PyTorch's own takes no convolutions, and works in bfloat16, which most processors do slowly.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

MOMENTUM = 0.9


class Muon:
    def __init__(self, filters: Sequence[Tensor]) -> None:
        self._filters = filters
        self.momenta = [torch.zeros_like(weights) for weights in filters]

    def step(self, rate: float) -> None:
        """Moves each layer by `rate` of its size, equally far along every direction in its gradient."""
        for weights, momentum in zip(self._filters, self.momenta, strict=True):
            assert weights.grad is not None
            momentum.lerp_(weights.grad, 1 - MOMENTUM)
            gradient = weights.grad.lerp(momentum, MOMENTUM).flatten(1)
            gradient /= gradient.norm() + 1e-12
            squares, directions = torch.linalg.eigh(gradient @ gradient.T)
            even = (directions * (squares.clamp(min=0) + 1e-5).rsqrt()) @ directions.T @ gradient
            size = weights.data.norm()
            weights.data -= (even * (rate * size / (even.norm() + 1e-12))).view(weights.shape)
            # The normalisation ignores a layer's scale, so holding it fixed stands in for weight decay.
            weights.data *= size / weights.data.norm()
