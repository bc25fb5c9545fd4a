"""The four suits' signs, from fonts and from shapes. They come in the order ♣♦♥♠."""

from functools import cache
from random import choice, randrange, uniform

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

import fonts
from chance import odds
from paint import noise, weave

SIDE = 96
Points = list[tuple[float, float]]


def mirrored(half: Points) -> Image.Image:
    """The mask of a shape from its right half, with x from 0 to 0.5 and y from 0 to 1."""
    mask = Image.new("L", (SIDE, SIDE))
    outline = half + [(-x, y) for x, y in reversed(half)]
    ImageDraw.Draw(mask).polygon([((0.5 + x) * SIDE, y * SIDE) for x, y in outline], 255)
    return mask


def curve(*controls: tuple[float, float]) -> Points:
    """A cubic Bézier curve."""
    t = np.linspace(0, 1, 14)[:, None]
    a, b, c, d = np.array(controls)
    points = (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d
    return [(x, y) for x, y in points]


def heart() -> Points:
    notch, widest = uniform(0.14, 0.3), uniform(0.24, 0.36)
    lobe = curve((0, notch), (uniform(0.05, 0.12), -0.1), (0.5, -0.08), (0.5, widest))
    waist = (uniform(0.08, 0.3), uniform(0.68, 0.8))
    return lobe + curve((0.5, widest), (0.5, widest + uniform(0.15, 0.28)), waist, (0, 1))


def stem() -> Image.Image:
    neck, foot = uniform(0.015, 0.06), uniform(0.1, 0.25)
    return mirrored(curve((neck, 0.45), (neck, 0.75), (uniform(neck, foot), 0.92), (foot, 1)))


def club() -> Image.Image:
    mask, radius, low = stem(), uniform(0.2, 0.255), uniform(0.53, 0.61)
    leaves = ((0.5, radius, radius), (radius, low, radius), (1 - radius, low, radius))
    for x, y, r in (*leaves, (0.5, 0.5, uniform(0.06, 0.15))):
        ImageDraw.Draw(mask).circle((x * SIDE, y * SIDE), r * SIDE, 255)
    return mask


def drawn() -> list[Image.Image]:
    bow, body = choice((0, uniform(-0.015, 0.07))), uniform(0.76, 0.87)
    side = curve((0, 0), (0.17 - bow, 0.17 + bow), (0.33 - bow, 0.33 + bow), (0.5, 0.5))
    diamond = mirrored(side + [(x, 1 - y) for x, y in reversed(side)])
    spade = ImageChops.lighter(mirrored([(x, (1 - y) * body) for x, y in heart()]), stem())
    width = uniform(0.8, 1.05)
    widths = (width * uniform(1, 1.1), width * uniform(0.75, 1), width, width * uniform(0.9, 1))
    shapes = zip((club(), diamond, mirrored(heart()), spade), widths, strict=True)
    return [shape.resize((round(64 * share), 64)) for shape, share in shapes]


def typeset(signs: str) -> list[Image.Image]:
    name = choice(sorted({path.name[:7] for path in fonts.having(signs)}))
    path = choice([path for path in fonts.having(signs) if path.name[:7] == name])
    return [fonts.picture_of(path, sign).getchannel("A") for sign in signs]


@cache
def numbered(number: int) -> list[Image.Image]:
    if number % 5 < 2:
        signs = drawn()
    elif odds(0.35):
        common = [p for p in fonts.having("♣♦♥♠") if p.name[:5] in ("Liber", "DejaV", "NotoC")]
        path = choice(common)
        signs = [fonts.picture_of(path, sign).getchannel("A") for sign in "♣♦♥♠"]
    else:
        signs = typeset(choice(("♧♢♡♤", "♣♢♡♠")) if odds(0.08) else "♣♦♥♠")
    if odds(0.15):
        signs = [ImageChops.multiply(sign, marks(sign)) for sign in signs]
    return signs


def marks(sign: Image.Image) -> Image.Image:
    """A mask that wears a sign, or gives it a gloss."""
    if odds(0.5):
        return noise(sign.size).point(lambda level: level * 3 - 60)
    gloss = Image.new("L", sign.size, 255)
    centre = (sign.width * uniform(0.3, 0.6), sign.height * uniform(0.25, 0.5))
    ImageDraw.Draw(gloss).circle(centre, sign.height * uniform(0.08, 0.2), randrange(80, 200))
    return gloss.filter(ImageFilter.BoxBlur(4))


def ornamented(sign: Image.Image) -> Image.Image:
    """`sign`, filled with dots, scrolls or hatching."""
    size = (round(sign.width * 96 / sign.height), 96)
    sign, ink = sign.resize(size), randrange(105, 150)
    filling = noise(size).filter(ImageFilter.BoxBlur(1)) if odds(0.6) else weave(size)
    filling = filling.point(lambda level: (ink - level) * 30)
    inner = sign.filter(ImageFilter.BoxBlur(2)).point(lambda level: (level - 235) * 13)
    rim = ImageChops.subtract(sign, inner) if odds(0.5) else Image.new("L", size)
    return ImageChops.lighter(ImageChops.multiply(sign, filling), rim)


def signs() -> list[Image.Image]:
    return numbered(randrange(500))
