"""For each cell of eight pixels: whether it is near a card's middle, and that card's box."""

from random import randint

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from chance import odds
from furniture import table
from lessons import Lesson, Sample, as_scenes, recoloured
from network import Network, Plan, halving, pointwise, stem
from paint import worn

SIDE, CELL = 320, 8


def draw() -> list[Sample]:
    scene = table(SIDE, randint(1, 6), randint(1, 5))
    centres = (np.arange(SIDE // CELL) + 0.5) * CELL
    # Whether it is a card's middle; its reach to each edge; how much each of those two counts.
    target = np.zeros((7, len(centres), len(centres)), np.float16)
    target[5] = 1
    for card in scene.seen():
        left, top, right, bottom = card.box
        across = abs(centres - (left + right) / 2) / max(CELL / 2, 0.2 * (right - left))
        down = abs(centres - (top + bottom) / 2) / max(CELL * 0.75, 0.2 * (bottom - top))
        distance = np.maximum(across[None], down[:, None])
        core = distance <= 1
        near = core | (distance <= 1.5) & (target[0] == 0)
        x, y = np.meshgrid(centres, centres)
        for side, reach in enumerate((x - left, y - top, right - x, bottom - y), 1):
            target[side][near] = np.log(np.maximum(1, reach[near] + CELL / 2) / 24)
        target[5][near], target[6][near] = 0, 8 / max(1, near.sum()) ** 0.75
        target[0][core], target[5][core] = 1, 12 / max(1, core.sum()) ** 0.6
    return [(np.asarray(worn(scene.picture, 9).reduce(2)), target)]


def loss(network: Network, batch: list[Tensor]) -> Tensor:
    pictures, target = batch[0], batch[1].float()
    if odds(0.6):
        pictures = recoloured(pictures, False)
    if odds(0.3):
        pictures, target = pictures.flip(2), target.flip(3)[:, [0, 3, 2, 1, 4, 5, 6]]
    answer = network(as_scenes(pictures)).float()
    found = functional.binary_cross_entropy_with_logits(answer[:, 0], target[:, 0], target[:, 5])
    errors = torch.abs(answer[:, 1:] - target[:, 1:5]).sum(1)
    return 4 * (found + 2 * (errors * target[:, 6]).mean())


PLANS = [
    stem(24),
    halving(48),
    Plan(48, joins=1),
    halving(64),
    Plan(64, joins=3),
    halving(80),
    Plan(80, joins=5),
    Plan(80, joins=6),
    pointwise(64, joins=4),
    Plan(48, joins=2),
    Plan(48),
    pointwise(5),
]
LESSON = Lesson(PLANS, draw, loss, batch=8, uses=6, remembered=3000, steps=7000)
