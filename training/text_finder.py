"""For each cell of four pixels: whether a line's middle runs through it, and that line's box."""

import math
from random import choice, randint

import numpy as np
from torch import Tensor
from torch.nn import functional

from furniture import table
from lessons import Lesson, Sample, as_scenes, recoloured
from network import Network, Plan, halving, pointwise, stem
from paint import worn

SIDE, CELL = 192, 4

# How many capitals' heights away a cell need still know where its line ends.
REACH = 1.2


def draw() -> list[Sample]:
    scene = table(SIDE, choice((0, 0, 1)), randint(5, 12))
    centres = (np.arange(SIDE // CELL) + 0.5) * CELL

    def between(start: float, end: float) -> slice:
        first, last = (max(0, math.ceil(edge / CELL - 0.5)) for edge in (start, end))
        return slice(first, last)

    # Whether it is a line's middle; the box; how much each of those two counts.
    target = np.zeros((7, len(centres), len(centres)), np.float16)
    target[5] = 1
    for card in scene.cards:
        # A rank looks just like text, and may be taken either way.
        for (left, top), *_, (right, bottom) in card.ranks:
            target[5, between(top - 4, bottom + 4), between(left - 8, right + 8)] = 0
    for left, top, right, bottom in scene.lines:
        height, middle = bottom - top, (top + bottom) / 2
        inset = min(1.5, (right - left) / 2 - 2)
        core, band = max(2, 0.2 * height), max(3, 0.32 * height)
        columns, rows = between(left - 1, right + 1), between(middle - band, middle + band)
        target[1, rows, columns] = math.log(height / 12)
        target[2, rows, columns] = (middle - centres[rows, None]) / height
        target[3, rows, columns] = np.minimum(REACH, (centres[columns] - left) / height)
        target[4, rows, columns] = np.minimum(REACH, (right - centres[columns]) / height)
        target[5, between(top - 3, bottom + 3), between(left - height, right + height)] = 2
        target[5, rows, columns], target[6, rows, columns] = 0, 1
        rows, columns = between(middle - core, middle + core), between(left + inset, right - inset)
        target[0, rows, columns], target[5, rows, columns] = 1, 3
    return [(np.asarray(worn(scene.picture, 9)), target)]


def loss(network: Network, batch: list[Tensor]) -> Tensor:
    answer, target = network(as_scenes(recoloured(batch[0], True))).float(), batch[1].float()
    found = functional.binary_cross_entropy_with_logits(answer[:, 0], target[:, 0], target[:, 5])
    errors = functional.smooth_l1_loss(answer[:, 1:], target[:, 1:5], reduction="none", beta=0.05)
    return found + ((errors.sum(1) + errors[:, :2].sum(1)) * target[:, 6]).mean()


PLANS = [
    stem(16),
    halving(32),
    halving(48),
    Plan(48, joins=2),
    halving(64),
    Plan(64, joins=4),
    Plan(64, (1, 5), padding=(0, 2), joins=5),
    pointwise(48, joins=3),
    Plan(32, joins=1),
    Plan(24),
    pointwise(5),
]
LESSON = Lesson(PLANS, draw, loss, batch=8, uses=6, remembered=3000, steps=7000)
