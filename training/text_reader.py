"""For each two columns of a line: which character has its middle there."""

from random import choice, gauss, randrange, uniform

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional

from chance import BLACK, Box, any_colour, odds, scale
from furniture import artwork, avatar, badge, chip, plate, rails, slider
from lessons import Lesson, Sample, as_patches, recoloured
from lettering import Line, typeface
from network import Network, Plan, pointwise, stem
from paint import ground, stamp, whole, worn
from phrases import ALPHABET, UNREADABLE, phrase
from scene import Scene

ROWS, STEP = 24, 2

# Lines are stretched to the nearest of these widths, so that they can be learnt in batches.
WIDTHS = (24, 32, 40, 48, 56, 64, 76, 88, 104, 120, 140, 164, 192, 224, 264)


def surround(scene: Scene, line: Line, box: Box) -> Box:
    """Puts things around a line's box. The result is that box with any icon that it may take in."""
    (left, top, right, bottom), height = box, line.height
    if odds(0.1):
        rails(scene)
    if odds(0.3):
        x, y = height * scale(0.15, 2), height * scale(0.25, 1.2)
        plate(scene, (left - x, top - y, right + x, bottom + y))
    elif odds(0.08):
        x, size = uniform(left - 3 * height, right), height * uniform(3, 6)
        before = scene.picture.copy()
        artwork(scene, (x, top - size * 0.4, x + size, top + size * 0.6))
        scene.picture = Image.blend(before, scene.picture, uniform(0.2, 0.7))
    if odds(0.25):
        other = typeface().set(phrase())
        gap = height * uniform(0.4, 0.9)
        y = choice((top - gap - other.height, bottom + gap))
        scene.write(other, left + gauss(0, height), y)
    if odds(0.18):
        size, gap = height * uniform(1, 1.7), height * uniform(0.12, 0.7)
        x, y = choice((left - gap - size, right + gap)), (top + bottom - size) / 2
        badge(scene, (x, y, x + size, y + size))
        if odds(0.6):
            return min(left, x), top, max(right, x + size), bottom
    return box


def cover(scene: Scene, box: Box) -> tuple[float, float, float]:
    """Hides some of a line. The result is the columns hidden, and the share of their height."""
    left, top, right, bottom = box
    height, x = bottom - top, uniform(left, right)
    if odds(0.25):
        size = height * uniform(1.8, 2.6)
        x, y = x - size / 2, (top + bottom - size) / 2
        stamp(scene.picture, chip(randrange(200)), (x, y, x + size, y + size), BLACK)
        return x + size * 0.04, x + size * 0.96, 1
    start, end = choice(((0, x), (x, scene.picture.width), (x, x + height * uniform(0.6, 2))))
    rows, share = (0.0, float(scene.picture.height)), 1.0
    if odds(0.35):
        share = uniform(0.35, 0.7)
        rows = choice(((0, top + height * share), (bottom - height * share, rows[1])))
        start, end = choice(((start, end), (0, scene.picture.width)))
    a, b, c, d = whole((start, rows[0], end, rows[1]))
    scene.picture.paste(ground((c - a, d - b), any_colour()), (a, b))
    return a, c, share


def draw() -> list[Sample]:
    line = typeface().set(phrase())
    height, width = line.height, line.right - line.left
    scene = Scene((round(width + 6 * height), round(3.6 * height)), any_colour())
    left, top = round(3 * height) + line.left % 1, round(1.3 * height) + line.top % 1
    box = (left, top, left + width, top + height)
    outer = surround(scene, line, box)
    spans = [(a + left - line.left, b + left - line.left) for a, b in line.spans]
    characters = list(zip(line.text, spans, strict=True))
    hidden = (0.0, 0.0, 0.0)
    if odds(0.06):
        characters = []
        square = (left, top - height * 0.2, left + height * 1.4, top + height * 1.2)
        choice((badge, artwork, avatar, lambda *_: slider(scene, 0, top, width)))(scene, square)
        outer = choice((outer, square))
    else:
        scene.write(line, left, top)
        if odds(0.05):
            hidden = cover(scene, box)
    loose = odds(0.22)
    tall = height / (uniform(0.38, 0.85) if loose else min(0.75, max(0.45, gauss(0.59, 0.05))))
    y = top - (tall - height) * min(0.95, max(0.05, gauss(0.5, 0.16 if loose else 0.08)))
    before, after = (height * (uniform(0.1, 2.2) if loose else uniform(0.2, 0.8)) for _ in "ab")
    start, end = max(0, outer[0] - before), min(scene.picture.width, outer[2] + after)
    if odds(0.03) and width > 2 * height:
        cut = uniform(0, height)
        start, end = choice(((left + cut, end), (start, left + width - cut)))
    crop = whole((start, y, end, y + tall))
    natural = (crop[2] - crop[0]) * ROWS / (crop[3] - crop[1])
    if natural > WIDTHS[-1] * 1.1:
        return []
    columns = min(WIDTHS, key=lambda columns: abs(columns - natural))
    patch = worn(scene.picture.crop(crop), height)
    patch = patch.resize((columns, ROWS), Image.Resampling.BILINEAR)

    labels: list[tuple[str, float]] = []
    for symbol, (a, b) in characters:
        inside = max(0, min(b, crop[2]) - max(a, crop[0])) / (b - a)
        covered = max(0, min(b, hidden[1]) - max(a, hidden[0])) / (b - a)
        if inside > 0.12 and (covered < 0.88 or hidden[2] < 1):
            marred = symbol != " " and (inside < 0.8 or covered > 0.2)
            labels.append((UNREADABLE if marred else symbol, (a + b) / 2))
        elif inside > 0.12 and box[0] < hidden[0] and hidden[1] < box[2]:
            labels.append((UNREADABLE, (a + b) / 2))
    steps = columns // STEP
    spelt, placed = np.zeros(steps, np.int64), np.zeros(steps, np.int64)
    count, previous = 0, " "
    for at, (symbol, x) in enumerate(labels):
        step = min(steps - 1, max(0, int((x - crop[0]) / (crop[2] - crop[0]) * steps)))
        near = placed[max(0, step - 1) : step + 2]
        near[near == 0] = -100
        repeated = symbol == previous and symbol in (" ", UNREADABLE)
        if repeated or symbol == " " and at == len(labels) - 1 or count == steps:
            continue
        spelt[count], count, previous = ALPHABET.index(symbol), count + 1, symbol
        placed[step] = ALPHABET.index(symbol)
    if any(symbol == UNREADABLE for symbol, _ in labels):
        placed[:] = -100
    return [(np.asarray(patch), spelt, placed)]


def loss(network: Network, batch: list[Tensor]) -> Tensor:
    pictures, spelt, placed = batch
    answer = network(as_patches(recoloured(pictures, True))).float().permute(0, 2, 3, 1)
    logs = answer.reshape(len(pictures), -1, len(ALPHABET)).log_softmax(2)
    steps = torch.full((len(pictures),), logs.shape[1])
    spelling = functional.ctc_loss(
        logs.transpose(0, 1), spelt, steps, (spelt > 0).sum(1), reduction="sum", zero_infinity=True
    )
    # Knowing where each character is makes learning far quicker, and the answers' places true.
    placing = functional.nll_loss(logs.flatten(0, 1), placed.flatten(), reduction="sum")
    return (spelling + 0.25 * placing) / (placed.numel() / 6)


PLANS = [
    stem(32),
    Plan(48, stride=(2, 1)),
    Plan(64, stride=(1, 2)),
    Plan(96, stride=(2, 1)),
    Plan(160, (3, 1), padding=(0, 0)),
    Plan(160, (1, 3), padding=(0, 1), joins=4),
    Plan(160, (1, 3), padding=(0, 1), joins=5),
    Plan(160, (1, 3), padding=(0, 1), joins=6),
    pointwise(2 * len(ALPHABET)),
]
LESSON = Lesson(PLANS, draw, loss, batch=40, uses=2.5, remembered=60000, steps=15000)
