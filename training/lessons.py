"""What the four networks' lessons have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor

from network import Network, Plan

Sample = tuple[NDArray[Any], ...]
"""A picture, and then what is to be learnt of it."""


@dataclass(frozen=True)
class Lesson:
    plans: list[Plan]
    draw: Callable[[], list[Sample]]
    loss: Callable[[Network, list[Tensor]], Tensor]
    batch: int
    uses: float
    """How often a sample is learnt from, on average."""
    remembered: int
    """How many samples are kept to learn from."""
    steps: int


def recoloured(pictures: Tensor, inverted: bool) -> Tensor:
    """`pictures` with their channels in a random order, and half of them inverted if asked."""
    pictures = pictures[..., torch.randperm(3)]
    if inverted:
        pictures[::2] = 255 - pictures[::2]
    return pictures


def as_scenes(pictures: Tensor) -> Tensor:
    """As `Grid::of_scene` gives them to a finder."""
    return (pictures.float() / 64 - 2).permute(0, 3, 1, 2)


def as_patches(pictures: Tensor) -> Tensor:
    """As `Grid::of_patch` gives them to a reader."""
    levels = pictures.permute(0, 3, 1, 2).contiguous().float()
    levels -= levels.mean((2, 3), keepdim=True)
    levels /= levels.square().mean((1, 2, 3), keepdim=True).sqrt() + 4
    return levels.contiguous(memory_format=torch.channels_last)
