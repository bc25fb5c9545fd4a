"""For the box of a card: whether it is none, a back or a face, and its rank and suit."""

from random import choice, gauss, randint, uniform

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional

from chance import Box, odds, scale
from furniture import (
    artwork,
    avatar,
    caption,
    card_height,
    chips,
    hinder,
    plate,
    rails,
    slots,
    table,
)
from lessons import Lesson, Sample, as_patches
from lettering import typeface
from network import Network, Plan, halving, pointwise, stem
from paint import whole, worn
from scene import Hand, Points, Scene, Seen

PATCH = (80, 112)
NOTHING, BACK, FACE = range(3)


def sample(picture: Image.Image, box: Box, kind: int, rank: int = -1, suit: int = -1) -> Sample:
    """`box` as the finder might give it. A rank or a suit that does not show is -1."""
    width, height = box[2] - box[0], box[3] - box[1]
    error, margin = choice((0.01, 0.02, 0.04)), 0.05 * height
    edges = zip(box, (-1, -1, 1, 1), (width, height) * 2, strict=True)
    a, b, c, d = (
        edge + way * margin + gauss(0, error * (size + height) / 2) for edge, way, size in edges
    )
    patch = picture.crop(whole((a, b, c, d))).resize(PATCH, Image.Resampling.BILINEAR)
    return np.asarray(patch), np.array((kind, rank, suit))


def face(picture: Image.Image, seen: Seen, box: Box) -> Sample:
    """The part of a face that is in `box`."""

    def shows(marks: list[Points]) -> bool:
        left, top, right, bottom = box
        return any(all(left < x < right and top < y < bottom for x, y in mark) for mark in marks)

    assert seen.card
    rank, suit = seen.card
    return sample(
        picture, box, FACE, rank if shows(seen.ranks) else -1, suit if shows(seen.suits) else -1
    )


def corner(box: Box) -> Box:
    """The part of a card in which a small index is read at twice its size."""
    left, top, right, bottom = box
    height = max(bottom - top, 1.4 * (right - left)) * uniform(0.4, 0.55)
    return left, top, min(right, left + height / 1.4), min(bottom, top + height)


def no_card() -> list[Sample]:
    if odds(0.15):
        picture, boxes = table(160, 0, 6).picture, []
        for _ in range(6):
            height = scale(22, 90)
            width = height * uniform(0.4, 1.2)
            x, y = uniform(8, 150 - width), uniform(8, 150 - height)
            boxes.append((x, y, x + width, y + height))
        return [sample(picture, box, NOTHING) for box in boxes]
    height = min(90, card_height())
    scene = Scene((height * 3 // 2, height * 3 // 2))
    rails(scene)
    start = height / 4
    box: Box = (start, start, start + height * uniform(0.8, 1.15), start + height)
    kind = choice(("slot", "slot", "slot", "avatar", "artwork", "chips", "chips", "button"))
    if kind == "slot":
        box = slots(scene, start, start, height, randint(1, 2))[0]
    elif kind == "chips":
        chips(scene, start, start + height * 0.3, height * 0.7)
        box = (start, start + height * uniform(0, 0.3), start + height * 0.7, start + height)
    elif kind == "button":
        plate(scene, box)
        line = typeface().set(caption())
        scene.write(line, (box[0] + box[2] - line.right) / 2, start + height * uniform(0.1, 0.5))
    else:
        (avatar if kind == "avatar" else artwork)(scene, box)
    return [sample(scene.picture, box, NOTHING)]


def draw() -> list[Sample]:
    if odds(0.17):
        return no_card()
    backs = odds(0.2)
    hand = Hand(min(140, card_height()), choice((1, 2, 2) if backs else (2, 2, 2, 3, 4)), backs)
    margin = hand.card[1] // 6
    scene = Scene((round(hand.size[0]) + 2 * margin, round(hand.size[1]) + 2 * margin))
    if odds(0.2):
        rails(scene)
    hand.lay(scene, margin, margin)
    hinder(scene, hand, margin, margin)
    picture = worn(scene.picture, hand.deck.index * hand.card[1] / hand.deck.size[1])
    samples = []
    for seen in scene.seen():
        if seen.card:
            samples.append(face(picture, seen, seen.box))
            if odds(0.5 if hand.deck.index < 0.16 * hand.deck.size[1] else 0.15):
                samples.append(face(picture, seen, corner(seen.box)))
        else:
            samples.append(sample(picture, seen.box, BACK))
    return samples


def loss(network: Network, batch: list[Tensor]) -> Tensor:
    pictures, (kind, rank, suit) = as_patches(batch[0]), batch[1].T
    shift = torch.randint(-2, 3, (2,)).tolist()
    answer = network(pictures.roll(shift, (2, 3))).float().flatten(1)
    total = functional.cross_entropy(answer[:, :3], kind)
    for scores, truth in ((answer[:, 3:16], rank), (answer[:, 16:], suit)):
        logs = scores.log_softmax(1)
        # What does not show of a face could be anything.
        hidden = -logs.mean(1) * (kind == FACE)
        shown = -logs.gather(1, truth.clamp_min(0)[:, None])[:, 0]
        total = total + torch.where(truth < 0, hidden, shown).mean()
    return total


PLANS = [
    stem(24),
    halving(48),
    Plan(48, joins=1),
    halving(80),
    Plan(80, joins=3),
    halving(112),
    Plan(112, joins=5),
    Plan(192, (1, 1), padding=(0, 0), pooled=True),
    pointwise(128),
    pointwise(3 + 13 + 4),
]
LESSON = Lesson(PLANS, draw, loss, batch=48, uses=3, remembered=40000, steps=14000)
