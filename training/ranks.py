"""The ranks' letters and numerals, from fonts and from strokes as card makers cut them."""

import math
from functools import cache
from random import choice, gauss, randrange, uniform

from PIL import Image, ImageDraw

import fonts
from chance import odds

RANKS = "23456789TJQKA"
Stroke = list[tuple[float, float]]


def strokes() -> dict[str, list[Stroke]]:
    """One design of the ranks, each in a unit square but for the ten, which is wider."""
    power, waist, slab = uniform(0.55, 1), uniform(0.4, 0.5), choice((0, 0.16, 0.22))

    def arc(top: float, bottom: float, start: int, end: int, right: float = 1) -> Stroke:
        """Part of a squarish oval, between angles that go clockwise from its right."""
        angles = (math.radians(start + (end - start) * step / 28) for step in range(29))
        points = ((math.cos(angle), math.sin(angle)) for angle in angles)
        bent = ([math.copysign(abs(at) ** power, at) / 2 + 0.5 for at in xy] for xy in points)
        return [(x * right, top + y * (bottom - top)) for x, y in bent]

    def serifs(*places: tuple[float, float]) -> list[Stroke]:
        return [[(x - slab, y), (x + slab, y)] for x, y in places if slab]

    bowl, gap, thin = uniform(0.33, 0.42), uniform(0.3, 0.5), uniform(0.65, 1)
    tail = uniform(-0.25, 0.5), uniform(0.62, 0.75)
    oval = arc(0, 0.6, 180, 360) + arc(0.4, 1, 0, 180) + [(0, 0.3)]
    six = [arc(bowl, 1, 0, 360), [(0, 0.7), *arc(0, 0.8, 180, choice((285, 310)))]]
    flat_three = [[(0.05, slab), (0.05, 0), (0.95, 0), (0.4, bowl), *arc(bowl, 1, 265, 520)]]
    round_three = [arc(0, waist, 195, 455), arc(waist, 1, 265, 525)]
    return {
        "2": [[*arc(0, 0.5, 175, 395), (0.1, uniform(0.75, 0.9)), (0, 1), (1, 1), (1, 1 - slab)]],
        "3": choice((flat_three, round_three)),
        "4": [[(0.75, 1), (0.75, 0), (0, 0.7), (1.05, 0.7)], *serifs((0.75, 1))],
        "5": [[(0.9, 0), (0.1, 0), *arc(bowl - 0.03, 1, 215, 520)]],
        "6": six,
        "7": [[(0, slab), (0, 0), (1, 0), (uniform(0.5, 0.68), 0.5), (0.35, 1)]],
        "8": [[(0.06 + x * 0.88, y) for x, y in arc(0, waist, 0, 360)], arc(waist, 1, 0, 360)],
        "9": [[(1 - x, 1 - y) for x, y in stroke] for stroke in six],
        "T": [[(0, 0), (0, 1)], [(gap + x * thin, y) for x, y in oval]],
        "J": [[(0.75, 0), *arc(0.5, 1, 0, 180, 0.75)], *serifs((0.75, 0))],
        "Q": [oval, [tail, (0.6, uniform(0.72, 0.85)), (0.85, 1), (1.1, uniform(0.95, 1.1))]],
        "K": [
            [(0.1, 0), (0.1, 1)],
            [(0.9, 0), (0.1, 0.62)],
            [(0.4, 0.4), (0.92, 1)],
            *serifs((0.1, 0), (0.1, 1), (0.9, 0), (0.9, 1)),
        ],
        "A": [[(0, 1), (0.5, 0), (1, 1)], [(0.15, 0.72), (0.85, 0.72)], *serifs((0, 1), (1, 1))],
    }


@cache
def stroked(number: int) -> list[Image.Image]:
    """One of endless designs drawn with a pen."""
    width, thickness, masks = uniform(20, 42), randrange(4, 12), []
    # How far a hand strays from the design, in pixels.
    shake = uniform(1.5, 4) if odds(0.25) else 0
    for lines in strokes().values():
        mask = Image.new("L", (120, 100))
        for line in lines:
            slant, a, b, c = gauss(0, 2 * shake), *(uniform(0, 6.3) for _ in range(3))
            points = [
                (
                    25 + x * width + slant * (0.5 - y) + shake * math.sin(a + 4 * y + x),
                    18 + y * 56 + shake * math.sin(b + 3 * x) * math.sin(c + 2 * y),
                )
                for x, y in line
            ]
            ImageDraw.Draw(mask).line(points, 255, thickness, "curve")
        masks.append(mask.crop(mask.getbbox()))
    return masks


class Numerals:
    """The masks of one deck's ranks."""

    def __init__(self) -> None:
        self.font, self.ten = fonts.text_font(), "10" if odds(0.72) else "T"
        self.drawn = stroked(randrange(600)) if odds(0.35) else None

    def mask(self, rank: int) -> Image.Image:
        if self.drawn:
            return self.drawn[rank]
        return fonts.picture_of(self.font, RANKS[rank].replace("T", self.ten)).getchannel("A")
