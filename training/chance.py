"""Random choices of numbers and colours."""

import colorsys
import math
from random import choice, gauss, randint, random, uniform

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)


def odds(chance: float) -> bool:
    return random() < chance


def scale(least: float, most: float) -> float:
    """A number whose logarithm is evenly spread."""
    return math.exp(uniform(math.log(least), math.log(most)))


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return int(red * 255), int(green * 255), int(blue * 255)


def dark() -> Colour:
    return hsv(random(), random(), uniform(0, 0.3))


def light() -> Colour:
    return hsv(random(), uniform(0, 0.4) * random(), uniform(0.85, 1))


def vivid() -> Colour:
    return hsv(random(), uniform(0.5, 1), uniform(0.4, 1))


def any_colour() -> Colour:
    if odds(0.2):
        return hsv(random(), uniform(0, 0.3), random())
    return choice((dark, dark, light, vivid, vivid))()


def felt() -> Colour:
    if odds(0.4):
        return hsv(gauss(0.37, 0.06), uniform(0.4, 1), uniform(0.15, 0.65))
    return any_colour()


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def near(colour: Colour, reach: int) -> Colour:
    shift = randint(-reach, reach)
    levels = (level + shift + randint(-reach, reach) // 2 for level in colour)
    red, green, blue = (min(255, max(0, level)) for level in levels)
    return red, green, blue


def luma(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def against(ground: Colour) -> Colour:
    """An ink that shows on `ground`, at times only just."""
    while True:
        ink = choice((WHITE, BLACK, light(), dark(), vivid(), hsv(0.14, uniform(0.5, 1), 1)))
        gap = abs(luma(ink) - luma(ground))
        if gap > 55:
            return mix(ground, ink, uniform(min(1, 30 / gap), 1)) if odds(0.25) else ink
        if gap > 20 and math.dist(ink, ground) > 150:
            return ink
