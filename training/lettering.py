"""Lines of text, with the place of each character."""

import math
import re
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from random import choice, randint, randrange, uniform

from PIL import Image, ImageChops, ImageDraw, ImageFilter

import fonts
from chance import BLACK, WHITE, Colour, against, luma, mix, odds, scale
from paint import faded, halo, shaded
from phrases import PLAIN

PADDING = 3


@dataclass
class Line:
    """A mask of text. Places are in its pixels."""

    mask: Image.Image
    text: str
    spans: list[tuple[float, float]]
    top: float
    baseline: float
    stressed: range
    """The characters of an amount that stands out, in a type and an ink of its own."""

    @property
    def left(self) -> float:
        return self.spans[0][0]

    @property
    def right(self) -> float:
        return self.spans[-1][1]

    @property
    def height(self) -> float:
        return self.baseline - self.top


def widened(mask: Image.Image, by: float) -> Image.Image:
    """`mask` with its ink spread sideways by so many pixels."""
    wide = mask
    for step in range(1, math.ceil(by) + 1):
        sides = ImageChops.lighter(*(ImageChops.offset(mask, way * step, 0) for way in (1, -1)))
        wide = ImageChops.lighter(wide, faded(sides, min(1, by - step + 1)))
    return wide


class Typeface:
    """A font at one size, either fitted to the pixels or drawn larger and then reduced."""

    def __init__(self) -> None:
        height = scale(7, 15) if odds(0.7) else scale(5.5, 36)
        self.path = fonts.text_font()
        self.zoom = 1 if odds(0.5) else 3 if height < 14 else 2
        self.jagged = self.zoom == 1 and height > 7 and odds(0.1)
        self.size = round(height * self.zoom / fonts.cap_share(self.path))
        self.cap = -int(fonts.load(self.path, self.size).getbbox("H", anchor="ls")[1])
        # How much each stroke is widened on each side, as in the fat faces of headings.
        self.fat = self.cap * uniform(0.03, 0.13) if height > 10 and odds(0.18) else 0
        self.glyphs: dict[str, tuple[Image.Image, int, int, float]] = {}

    @cached_property
    def stress(self) -> "Typeface":
        """The type of an amount that stands out from its words."""
        other = copy(self)
        other.glyphs, other.path = {}, choice((self.path, fonts.text_font()))
        other.size = round(self.cap * choice((1, uniform(1, 1.35))) / fonts.cap_share(other.path))
        other.fat = choice((self.fat, 0.05 * self.cap))
        return other

    def glyph(self, symbol: str) -> tuple[Image.Image, int, int, float]:
        """Its mask, where that starts across and down from the pen, and the pen's advance."""
        if symbol not in self.glyphs:
            path = self.path
            if ord(symbol) not in fonts.repertoires()[path]:
                others = [other for other in fonts.having(symbol) if "Color" not in other.name]
                usual = [other for other in others if other.name == "DejaVuSans.ttf"]
                path = choice(usual if usual and odds(0.6) else others)
            font, size = fonts.load(path, self.size), self.size
            mask = Image.new("L", (size * 2, size * 2))
            pen = ImageDraw.Draw(mask)
            pen.fontmode = "1" if self.jagged else "L"
            pen.text((size // 2, size * 3 // 2), symbol, 255, font, anchor="ls")
            mask = widened(mask, self.fat)
            ink = mask.getbbox() or (size // 2, size, size // 2 + size // 4, size + 1)
            start = (ink[0] - size // 2, ink[1] - size * 3 // 2)
            self.glyphs[symbol] = (mask.crop(ink), *start, font.getlength(symbol) + 2 * self.fat)
        return self.glyphs[symbol]

    def set(self, text: str) -> Line:
        zoom, cap = self.zoom, self.cap
        tracking = uniform(-0.07, 0.25) * cap if odds(0.25) else 0
        space = uniform(0.35, 0.8) * cap if odds(0.3) else 0
        amounts = [range(*found.span()) for found in re.finditer(r"[$€£]?\d[\d.,]*", text)]
        stressed = choice(amounts) if amounts and " " in text and odds(0.3) else range(0)
        faces = [self.stress if at in stressed else self for at in range(len(text))]
        glyphs = [face.glyph(symbol) for face, symbol in zip(faces, text, strict=True)]
        pen, starts = float(PADDING * zoom + randrange(zoom) - glyphs[0][1]), []
        for symbol, (_, across, _, advance) in zip(text, glyphs, strict=True):
            starts.append(round(pen) + across)
            pen += (max(advance, space) if symbol == " " else advance) + tracking
        ends = [start + glyph[0].width for start, glyph in zip(starts, glyphs, strict=True)]
        baseline = round(cap * 1.3) + PADDING * zoom
        size = (max(ends) + PADDING * zoom, baseline + round(cap * 0.35) + PADDING * zoom)
        mask = Image.new("L", size)
        for start, (ink, _, down, _) in zip(starts, glyphs, strict=True):
            mask.paste(255, (start, baseline + down), ink)
        if odds(0.05):
            y = baseline + max(zoom, round(cap * uniform(0.08, 0.2)))
            mask.paste(255, (starts[0], y, choice((ends[0], ends[-1])), y + max(zoom, cap // 12)))
        if cap > 8 * zoom and odds(0.06):
            mask = ImageChops.lighter(mask, ImageChops.offset(mask, 1, 0))
        stretch = uniform(0.75, 1.45) if zoom > 1 and odds(0.3) else 1
        if zoom > 1:
            small = (round(size[0] * stretch / zoom), round(size[1] / zoom))
            mask = mask.resize(small, Image.Resampling.BOX)
        across_by, down_by = mask.width / size[0], mask.height / size[1]
        spans = [(a * across_by, b * across_by) for a, b in zip(starts, ends, strict=True)]
        plain = "".join(PLAIN.get(symbol, symbol) for symbol in text)
        return Line(mask, plain, spans, (baseline - cap) * down_by, baseline * down_by, stressed)


IN_USE: list[Typeface] = []


def typeface() -> Typeface:
    """One of a few that change slowly, since drawing a glyph costs far more than reusing it."""
    if len(IN_USE) < 30 or odds(0.022):
        IN_USE.append(Typeface())
        del IN_USE[:-30]
    return choice(IN_USE)


def write(picture: Image.Image, line: Line, at: tuple[int, int], ground: Colour) -> None:
    """Paints `line` in some ink and manner that shows on `ground`."""
    ink, mask = against(ground), line.mask
    opposite = BLACK if luma(ink) > 100 else WHITE
    if odds(0.07):
        edge = mask.filter(ImageFilter.BoxBlur(choice((1, 1, 2)) if line.height > 9 else 1))
        picture.paste(opposite, at, edge.point(lambda level: level * 5))
    elif odds(0.18):
        shift = randint(0, 1 + int(line.height > 11))
        colour = opposite if odds(0.75) else mix(ink, ground, 0.4)
        blur = uniform(0, 2.5) if colour == opposite else uniform(2, 4)
        halo(picture, mask, (at[0] + choice((0, shift)), at[1] + shift), colour, blur, 0.8)
    if odds(0.2):
        box = (*at, at[0] + mask.width, at[1] + mask.height)
        sides = [Image.blend(mask, ImageChops.offset(mask, step, 0), 0.35) for step in (1, -1)]
        masks = (sides[1], Image.blend(mask, Image.blend(sides[0], sides[1], 0.5), 0.7), sides[0])
        channels = picture.crop(box).split()
        for channel, level, fringe in zip(channels, ink, masks, strict=True):
            channel.paste(level, None, fringe)
        picture.paste(Image.merge("RGB", channels), at)
    else:
        picture.paste(shaded(mask.size, ink, 30) if odds(0.08) else ink, at, mask)
    if line.stressed and odds(0.8):
        left, right = int(line.spans[line.stressed[0]][0]), line.spans[line.stressed[-1]][1]
        part = mask.crop((left, 0, math.ceil(right), mask.height))
        picture.paste(against(ground), (at[0] + left, at[1]), part)
