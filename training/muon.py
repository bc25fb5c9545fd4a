"""The Muon optimiser. PyTorch's own works in bfloat16, which is slow on many processors."""

import torch
from torch import Tensor

MOMENTUM, DECAY = 0.95, 0.05


def orthogonalised(matrix: Tensor) -> Tensor:
    """`matrix` with its singular values near 1, by Newton and Schulz's steps."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    matrix = matrix / matrix.norm().clamp_min(1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


class Muon:
    def __init__(self, weights: list[Tensor]) -> None:
        self.trends = {weight: torch.zeros_like(weight) for weight in weights}

    def step(self, rate: float) -> None:
        """Moves each matrix about as far as AdamW would at this `rate`."""
        for weight, trend in self.trends.items():
            assert weight.grad is not None
            trend.lerp_(weight.grad, 1 - MOMENTUM)
            direction = orthogonalised(weight.grad.lerp(trend, MOMENTUM))
            length = 0.2 * max(weight.shape) ** 0.5
            weight.data -= rate * (DECAY * weight.data + length * direction)
