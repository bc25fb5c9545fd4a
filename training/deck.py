"""The faces of cards, in many designs."""

from dataclasses import dataclass, field
from functools import cache
from random import choice, choices, gauss, randint, randrange, uniform
from typing import NamedTuple

from PIL import Image, ImageDraw

import fonts
import suits
from chance import BLACK, WHITE, Box, Colour, any_colour, dark, hsv, light, mix, odds, vivid
from layouts import Group, layout
from paint import rounded, shaded, stamp, whole
from ranks import RANKS, Numerals

# For the ranks from two to ten: the rows of pips in each outer column, and those in the middle.
PIPS: tuple[tuple[tuple[float, ...], tuple[float, ...]], ...] = (
    ((), (0, 1)),
    ((), (0, 0.5, 1)),
    ((0, 1), ()),
    ((0, 1), (0.5,)),
    ((0, 0.5, 1), ()),
    ((0, 0.5, 1), (0.25,)),
    ((0, 0.5, 1), (0.25, 0.75)),
    ((0, 0.33, 0.67, 1), (0.5,)),
    ((0, 0.33, 0.67, 1), (0.17, 0.83)),
)


def pip_places(rank: int) -> list[tuple[float, float]]:
    """Where a card has its pips. Makers differ in that, so a reader must go by the index."""
    outer, middle = PIPS[rank]
    if odds(0.4):
        count = rank + 2 if odds(0.75) else randint(2, 10)
        rows = randint(max(0, (count - 2) // 2), count // 2)
        outer = tuple(row / (rows - 1) if rows > 1 else 0.5 for row in range(rows))
        spread = choice((0.25, 0.35, 0.5))
        rest = count - 2 * rows
        middle = tuple(
            0.5 + spread * (2 * row / max(1, rest - 1) - (rest > 1)) for row in range(rest)
        )
    return [(x, y) for y in outer for x in (0, 1)] + [(0.5, y) for y in middle]


@dataclass
class Side:
    """One side of a card, with the boxes that tell its rank and its suit."""

    picture: Image.Image
    card: tuple[int, int] | None = None
    ranks: list[Box] = field(default_factory=list)
    suits: list[Box] = field(default_factory=list)


class Mark(NamedTuple):
    name: str
    shape: Image.Image
    box: Box


def touch(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


@cache
def figure(number: int) -> Image.Image:
    """One of endless tangles of colour, like a court card's."""
    picture = Image.new("RGBA", (64, 104))
    pen = ImageDraw.Draw(picture)
    palette = [(200, 30, 40), (240, 200, 40), (40, 60, 150), BLACK, WHITE, vivid()]
    palette = palette if odds(0.7) else [any_colour(), vivid(), WHITE]
    palette = palette if odds(0.6) else [*palette, dark(), dark(), light(), any_colour()]
    spread, patch = uniform(6, 16), choice((11, 11, 18))
    for _ in range(choice((20, 60, 200))):
        x, y, reach = gauss(32, spread), uniform(22, 60), uniform(2, patch)
        corners = [(gauss(x, reach), gauss(y, reach)) for _ in range(randint(3, 5))]
        pen.polygon(corners, choice(palette), choice((None, palette[-1], BLACK)))
    x = randint(20, 30)
    pen.ellipse((x, 9, x + 18, 30), choice((WHITE, (245, 210, 170))), BLACK)
    pen.polygon([(x - 3, 1), (x + 9, 5), (x + 21, 1), (x + 17, 12), (x, 12)], choice(palette))
    picture.alpha_composite(picture.rotate(180))
    return picture


def inks() -> list[Colour]:
    red = hsv(gauss(0, 0.015), uniform(0.65, 1), uniform(0.6, 1))
    black = choice((BLACK, hsv(0.6, uniform(0, 0.5), uniform(0.05, 0.33))))
    green = hsv(uniform(0.25, 0.42), uniform(0.6, 1), uniform(0.4, 0.75))
    blue = hsv(uniform(0.55, 0.68), uniform(0.6, 1), uniform(0.6, 1))
    orange = hsv(uniform(0.06, 0.13), 1, uniform(0.8, 1))
    decks = (
        [black, red, red, black],
        [green, blue, red, black],
        [choice((green, blue)), orange, red, black],
        [choice((black, vivid()))] * 4,
    )
    return choices(decks, (62, 27, 5, 6))[0]


class Deck:
    """One design, drawn `height` pixels high and shown `shown` pixels high."""

    def __init__(self, height: int, shown: int) -> None:
        width = round(height * (uniform(0.64, 0.78) if odds(0.8) else uniform(0.58, 0.95)))
        self.size = (width, height)
        self.radius = choice((0, 0.04, 0.06, 0.08, 0.1, uniform(0, 0.16))) * height
        self.shape = rounded(self.size, self.radius)
        self.rim = rounded(self.size, self.radius, max(1, round(height * uniform(0, 0.035))))
        grey = hsv(0, 0, uniform(0.5, 0.95))
        self.rim_colour = choice((None, None, BLACK, dark(), grey, grey, any_colour()))
        self.numerals, self.signs = Numerals(), suits.signs()
        self.font = self.numerals.font
        self.inks, self.papers = inks(), [choice((WHITE, light()))] * 4
        if odds(0.1):
            self.inks, self.papers = [WHITE] * 4, self.inks
        elif odds(0.07):
            self.inks = [mix(ink, WHITE, 0.85 if max(ink) < 90 else 0.25) for ink in self.inks]
            self.papers = [dark()] * 4
        self.rank_ink = (
            choice((BLACK, dark())) if min(self.papers[0]) > 150 and odds(0.08) else None
        )
        self.sheen = choice((0, 0, 8, 18))
        layouts = ("stacked", "beside", "alone", "groups", "glyph")
        self.layout = choices(layouts, (44, 6, 15, 33, 2 if shown > 50 else 0))[0]
        self.groups = layout()
        bodies = ("pips", "middle", "corner", "panel", "rank", "ornament", "none")
        self.body = choices(bodies, (38, 31, 12, 5, 2, 4, 8))[0]
        if self.layout == "alone":
            self.body = choices(("middle", "corner", "ornament", "pips"), (5, 2, 2, 2))[0]
        small = self.body in ("pips", "ornament") and odds(0.8) or odds(0.4)
        self.least = 6.5 / shown * height
        self.index = max(
            (uniform(0.06, 0.16) if small else uniform(0.15, 0.36)) * height, self.least
        )
        self.swell = choice((1, 1, uniform(0.8, 1.7)))
        self.sign = min(self.index * uniform(0.52, 1.15), 0.45 * width)
        self.narrow = uniform(0.6, 1) if odds(0.35) else uniform(0.95, 1.1)
        self.inset = (uniform(0.03, 0.14) * width, uniform(0.03, 0.11) * height)
        if self.body == "pips" and odds(0.6):
            self.inset = (uniform(0.02, 0.06) * width, uniform(0.025, 0.06) * height)
        self.gap = uniform(0.1, 0.6) * min(self.index, 0.17 * height)
        self.second = choices(("none", "turned", "upright"), (22, 70, 8))[0]
        self.pip = uniform(0.2, 0.52) * height
        self.shift = (gauss(0, 0.02) * width, uniform(-0.03, 0.14) * height * randint(0, 1))
        self.courts = odds(0.9 if self.body in ("pips", "panel") else 0.2)
        self.letters, self.initials = odds(0.06), odds(0.12) and self.layout != "alone"
        self.flush, self.mirrored = odds(0.3), odds(0.04)
        # The side of a pixel, in a deck of large ones.
        self.grain = int(self.index / uniform(6, 9)) if odds(0.06) else 0

    def finish(self, picture: Image.Image) -> Image.Image:
        if self.rim_colour:
            picture.paste(self.rim_colour, None, self.rim)
        picture.putalpha(self.shape)
        return picture

    def face(self) -> Side:
        # A second index that is turned makes these easy to take for others.
        rank = RANKS.index(choice("6699J3")) if odds(0.22) else randrange(13)
        suit = randrange(4)
        paper = self.papers[suit]
        picture = shaded(self.size, paper, self.sheen)
        side = Side(picture, (rank, suit))
        if self.layout == "glyph":
            self.draw_glyph(side, rank, suit)
        elif self.layout == "groups":
            self.draw_groups(side, rank, suit)
        else:
            self.draw_body(side, rank, suit)
            self.draw_corners(side, rank, suit)
        if self.grain:
            coarse = picture.resize((self.size[0] // self.grain, self.size[1] // self.grain))
            coarse = coarse.quantize(5, Image.Quantize.FASTOCTREE).convert("RGB")
            side.picture = coarse.resize(self.size, Image.Resampling.NEAREST)
        self.finish(side.picture)
        return side

    def numeral(self, rank: int, height: float, room: float) -> tuple[Image.Image, float, float]:
        """A rank's mask, with its width and height."""
        mask = self.numerals.mask(rank)
        by = height / self.numerals.mask(RANKS.index("K")).height
        return mask, min(room, mask.width * by * self.narrow), mask.height * by

    def sign_box(self, suit: int, x: float, y: float, height: float) -> Box:
        half = height * self.signs[suit].width / self.signs[suit].height / 2
        return x - half, y - height / 2, x + half, y + height / 2

    def draw_glyph(self, side: Side, rank: int, suit: int) -> None:
        symbol = chr(0x1F0D0 - 16 * suit + (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 1)[rank])
        paths = [path for path in fonts.having(symbol) if "unifont" not in path.name]
        mask = fonts.picture_of(paths[self.size[0] % len(paths)], symbol).getchannel("A")
        (width, height), edge = self.size, self.inset[0] / 3
        stamp(side.picture, mask, (edge, edge, width - edge, height - edge), self.inks[suit])
        side.ranks = side.suits = [(0, 0, width * 0.8, height * 0.8)]

    def marks_of(self, group: Group, rank: int, suit: int) -> list[Mark]:
        """The marks of `group`, with its top left at the origin."""
        tall = max(self.index, 0.14 * self.size[1]) * group.size
        tall = max(tall, self.least)
        mask, across, down = self.numeral(rank, tall, self.size[0] * 0.8)
        sign, size = self.signs[suit], tall * self.sign / self.index * self.swell
        if self.letters and len(group.marks) > 1:
            sign = fonts.picture_of(self.font, "cdhs"[suit]).getchannel("A")
        shapes = {"r": (mask, across, down), "s": (sign, size * sign.width / sign.height, size)}
        widest = max(shapes[name][1] for name in group.marks)
        tallest = max(shapes[name][2] for name in group.marks)
        marks, along = [], 0.0
        for name in group.marks[:: -1 if group.turned else 1]:
            shape, width, height = shapes[name]
            if group.stacked:
                x, y = (widest - width) * (group.place[0] if self.flush else 0.5), along
                along += height + self.gap * 1.4
            else:
                x, y = along, (tallest - height) * (1 if self.flush else 0.5)
                along += width + self.gap / 3
            shape = shape.rotate(180) if group.turned else shape
            marks.append(Mark(name, shape, (x, y, x + width, y + height)))
        return marks

    def draw_groups(self, side: Side, rank: int, suit: int) -> None:
        (width, height), (left, top) = self.size, self.inset
        room, taken = (width - 2 * left, height - 2 * top), list[Box]()
        for group in self.groups:
            marks = self.marks_of(group, rank, suit)
            across, down = (max(mark.box[side] for mark in marks) for side in (2, 3))
            by = min(1, room[0] / across, room[1] / down)
            for _ in range(8):
                x = left + (room[0] - across * by) * group.place[0]
                y = top + (room[1] - down * by) * group.place[1]
                outline = (x, y, x + across * by, y + down * by)
                if not any(touch(outline, other) for other in taken):
                    break
                by *= 0.88
            taken.append(outline)
            for name, shape, (a, b, c, d) in marks:
                box = (x + a * by, y + b * by, x + c * by, y + d * by)
                ink = (self.rank_ink if name == "r" else None) or self.inks[suit]
                stamp(side.picture, shape, box, ink)
                (side.ranks if name == "r" else side.suits).append(box)

    def draw_corners(self, side: Side, rank: int, suit: int) -> None:
        (width, height), (left, top) = self.size, self.inset
        room = width * (0.48 if self.layout == "beside" else 0.7)
        if self.body == "pips":
            room = min(room, self.index * 1.15)
        mask, across, down = self.numeral(rank, self.index, room)
        marks = [(mask, (left, top, left + across, top + down), side.ranks)]
        if self.layout != "alone":
            x = left + (self.sign if self.flush else max(across, self.sign * 0.8)) / 2
            y = top + self.index + self.gap + self.sign / 2
            if self.layout == "beside":
                x, y = left + across + self.gap / 3 + self.sign / 2, top + self.index / 2
                x = width - left - self.sign / 2 if self.flush else x
            marks.append((self.signs[suit], self.sign_box(suit, x, y, self.sign), side.suits))
        twice = self.body not in ("corner", "panel") and self.index < 0.24 * height
        for shape, box, boxes in marks:
            ink = (self.rank_ink if shape is mask else None) or self.inks[suit]
            a, b, c, d = box
            places = [(shape, (width - c, b, width - a, d) if self.mirrored and twice else box)]
            if twice and self.second != "none":
                other = shape.rotate(180) if self.second == "turned" else shape
                a, b, c, d = places[0][1]
                places.append((other, (width - c, height - d, width - a, height - b)))
            for drawn, place in places:
                if self.courts and self.body == "pips":
                    side.picture.paste(self.papers[suit], whole(place))
                stamp(side.picture, drawn, place, ink)
                boxes.append(place)

    def draw_court_pips(self, side: Side, suit: int, inset: tuple[float, float]) -> None:
        """The sign beside a court card's figure, or one at each of its heads."""
        (width, height), size = self.size, self.size[1] * uniform(0.13, 0.21)
        x, y = inset[0] + size / 2, inset[1] * uniform(0.3, 1) + size * 0.6
        x = x if odds(0.7) else width - x
        places = [(x, y, 0), (width - x, height - y, 180)]
        if self.body != "pips":
            places = [(self.inset[0] + size / 2, height * 0.55, 0)]
        for x, y, turn in places:
            side.suits.append(self.sign_box(suit, x, y, size))
            side.picture.paste(self.papers[suit], whole(side.suits[-1]))
            stamp(side.picture, self.signs[suit].rotate(turn), side.suits[-1], self.inks[suit])

    def draw_large_rank(self, side: Side, rank: int, suit: int, numerals: Numerals) -> None:
        (width, height), mask = self.size, numerals.mask(rank)
        down = max(0.25 * height, min(self.pip, 0.8 * height - 2 * self.index))
        across = min(down * mask.width / mask.height, width * 0.5)
        x, y = (width - across) / 2 + self.index / 4, (height - down) / 2 + self.index / 3
        side.ranks.append((x, y, x + across, y + down))
        stamp(side.picture, mask, side.ranks[-1], self.inks[suit])

    def draw_body(self, side: Side, rank: int, suit: int) -> None:
        (width, height), ink, picture = self.size, self.inks[suit], side.picture
        edge = min(0.33 * width, self.inset[0] + self.index * uniform(0.55, 0.95))
        end = height * uniform(0.07, 0.16)
        frame: Box = (edge, end, width - edge, height - end)
        if self.body in ("panel", "corner") or self.index > 0.24 * height:
            frame = (width * 0.42, self.inset[1] + self.index + 2, width * 0.95, height * 0.95)
        if self.body == "panel":
            ImageDraw.Draw(picture).rectangle(whole(frame), None, ink)
        left, top, right, bottom = frame
        if self.initials and RANKS[rank] in "JQK":
            self.draw_large_rank(side, rank, suit, Numerals())
        elif self.courts and RANKS[rank] in "JQK":
            art = figure(randrange(600)) if odds(0.8) else choice((fonts.emoji, fonts.icon))()
            if odds(0.4):
                left, top, right, bottom = frame = (
                    edge / 2,
                    end / 3,
                    width - edge / 2,
                    height - end / 3,
                )
            stamp(picture, art, frame, ink)
            if self.flush or self.body == "pips" and odds(0.5):
                ImageDraw.Draw(picture).rectangle(whole(frame), None, choice((ink, BLACK)))
            if self.layout == "alone" or self.body == "pips":
                self.draw_court_pips(side, suit, (edge, end))
        elif self.body in ("pips", "panel") and rank < len(PIPS):
            size = min((bottom - top) * uniform(0.19, 0.3), (right - left) * 0.48)
            upright = self.signs[suit].resize((24, 24), Image.Resampling.BILINEAR)
            for x, y in pip_places(rank):
                across = left + size / 2 + x * (right - left - size)
                box = self.sign_box(suit, across, top + size / 2 + y * (bottom - top - size), size)
                stamp(picture, upright.rotate(180) if y > 0.5 else upright, box, ink)
                side.suits.append(box)
        elif self.body == "rank":
            self.draw_large_rank(side, rank, suit, self.numerals)
        elif self.body == "ornament":
            size = min(0.68 * height, width * uniform(0.75, 0.95))
            side.suits.append(self.sign_box(suit, width / 2, height / 2, size))
            stamp(picture, suits.ornamented(self.signs[suit]), side.suits[-1], ink)
        elif self.body != "none":
            size, x, y = self.pip, width / 2 + self.shift[0], height / 2 + self.shift[1]
            if self.body == "corner":
                size = min(size * 1.25, height * 0.88 - self.index - self.inset[1], width * 0.75)
                x, y = width * 0.94 - size / 2, height * 0.94 - size / 2
            elif self.layout != "alone":
                size = min(size, max(0.2 * height, width - 2 * edge))
                x, y = (x, y) if self.index < 0.2 * height else (width * 0.68, height * 0.7)
            else:
                size = min(size, height * 0.85 - self.index - self.inset[1])
                y = max(y, self.inset[1] + self.index + size * 0.45)
            side.suits.append(self.sign_box(suit, x, y, size))
            stamp(picture, self.signs[suit], side.suits[-1], ink)
