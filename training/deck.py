"""The faces and backs of cards, in many designs."""

from dataclasses import dataclass, field
from functools import cache
from random import choice, choices, gauss, randint, random, randrange, uniform

from PIL import Image, ImageChops, ImageDraw, ImageOps

import fonts
import suits
from chance import BLACK, WHITE, Box, Colour, any_colour, dark, hsv, light, mix, odds, vivid
from paint import faded, noise, rounded, shaded, stamp, weave, whole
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


@dataclass
class Side:
    """One side of a card, with the boxes that tell its rank and its suit."""

    picture: Image.Image
    card: tuple[int, int] | None = None
    ranks: list[Box] = field(default_factory=list)
    suits: list[Box] = field(default_factory=list)


@cache
def figure(number: int) -> Image.Image:
    """One of endless tangles of colour, like a court card's."""
    picture = Image.new("RGBA", (64, 104))
    pen = ImageDraw.Draw(picture)
    palette = [(200, 30, 40), (240, 200, 40), (40, 60, 150), BLACK, WHITE, vivid()]
    palette = palette if odds(0.7) else [any_colour(), vivid(), WHITE]
    for _ in range(choice((20, 60, 200))):
        x, y, reach = gauss(32, 15), uniform(22, 60), uniform(2, 11)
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
        self.rim_colour = choice((None, BLACK, dark(), hsv(0, 0, uniform(0.5, 0.9)), any_colour()))
        self.numerals, self.signs = Numerals(), suits.signs()
        self.font = self.numerals.font
        self.inks, self.papers = inks(), [choice((WHITE, light()))] * 4
        if odds(0.1):
            self.inks, self.papers = [WHITE] * 4, self.inks
        elif odds(0.07):
            self.inks = [mix(ink, WHITE, 0.85 if max(ink) < 90 else 0.25) for ink in self.inks]
            self.papers = [dark()] * 4
        self.rank_ink = (
            choice((BLACK, dark())) if min(self.papers[0]) > 150 and odds(0.04) else None
        )
        self.sheen = choice((0, 0, 8, 18))
        layouts = ("stacked", "beside", "alone", "centre stacked", "centre beside", "glyph")
        self.layout = choices(layouts, (48, 8, 19, 15, 8, 3 if shown > 50 else 0))[0]
        bodies = ("pips", "middle", "corner", "panel", "rank", "none")
        self.body = choices(bodies, (36, 28, 20, 5, 4, 7))[0]
        if self.layout == "alone":
            self.body = choice(("middle", "middle", "corner"))
        small = self.body == "pips" and odds(0.8) or odds(0.4)
        self.index = (
            max(uniform(0.07, 0.16) if small else uniform(0.15, 0.36), 6.5 / shown) * height
        )
        self.sign = min(self.index * uniform(0.65, 1.15), 0.45 * width)
        self.narrow = uniform(0.6, 1) if odds(0.35) else uniform(0.95, 1.1)
        self.inset = (uniform(0.03, 0.14) * width, uniform(0.03, 0.11) * height)
        if self.body == "pips" and odds(0.6):
            self.inset = (uniform(0.02, 0.06) * width, uniform(0.025, 0.06) * height)
        self.gap = uniform(0.1, 0.6) * min(self.index, 0.17 * height)
        self.second = choices(("none", "turned", "upright"), (40, 50, 10))[0]
        self.pip = uniform(0.2, 0.52) * height
        self.shift = (gauss(0, 0.02) * width, uniform(-0.03, 0.14) * height * randint(0, 1))
        self.courts = odds(0.9 if self.body in ("pips", "panel") else 0.2)
        self.letters = self.layout.startswith("centre") and odds(0.06)
        self.flush, self.mirrored = odds(0.3), odds(0.04)

    def finish(self, picture: Image.Image) -> Image.Image:
        if self.rim_colour:
            picture.paste(self.rim_colour, None, self.rim)
        picture.putalpha(self.shape)
        return picture

    def face(self) -> Side:
        rank, suit = randrange(13), randrange(4)
        paper = self.papers[suit]
        picture = shaded(self.size, paper, self.sheen)
        side = Side(picture, (rank, suit))
        if self.layout == "glyph":
            self.draw_glyph(side, rank, suit)
        elif self.layout.startswith("centre"):
            self.draw_centred(side, rank, suit)
        else:
            self.draw_body(side, rank, suit)
            self.draw_corners(side, rank, suit)
        self.finish(picture)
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

    def draw_centred(self, side: Side, rank: int, suit: int) -> None:
        (width, height), stacked = self.size, self.layout == "centre stacked"
        tall = min(max(self.index, 0.14 * height), 0.34 * height if stacked else 0.4 * width)
        mask, across, down = self.numeral(rank, tall, width * (0.8 if stacked else 0.52))
        sign, size = self.signs[suit], tall * self.sign / self.index
        if self.letters:
            sign = fonts.picture_of(self.font, "cdhs"[suit]).getchannel("A")
        if stacked:
            size = min(0.42 * height, size * (1 if self.flush else self.pip / height * 4))
            gap = self.gap * 1.6
            left, top = (width - across) / 2, max(1, (height - tall - gap - size) / 2)
            spot = self.sign_box(suit, width / 2, top + tall + gap + size / 2, size)
        else:
            size, gap = min(size, 0.36 * width), self.gap / 4
            left, top = (width - across - gap - size) / 2, (height - tall) / 2 - self.shift[1]
            spot = self.sign_box(suit, left + across + gap + size / 2, top + tall - size / 2, size)
        side.ranks, side.suits = [(left, top, left + across, top + down)], [spot]
        stamp(side.picture, mask, side.ranks[0], self.rank_ink or self.inks[suit])
        stamp(side.picture, sign, spot, self.inks[suit])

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
                stamp(side.picture, drawn, place, ink)
                boxes.append(place)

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
        if self.courts and RANKS[rank] in "JQK":
            art = figure(randrange(200)) if odds(0.8) else choice((fonts.emoji, fonts.icon))()
            stamp(picture, art, frame, ink)
            if self.flush or self.body == "pips":
                ImageDraw.Draw(picture).rectangle(whole(frame), None, choice((ink, BLACK)))
            if self.layout == "alone" or self.body == "pips":
                size = height * 0.16
                x = left + size / 2 if self.body == "pips" else self.inset[0] + size / 2
                y = top + size * 0.6 if self.body == "pips" else height * 0.55
                side.suits.append(self.sign_box(suit, x, y, size))
                picture.paste(self.papers[suit], whole(side.suits[-1]))
                stamp(picture, self.signs[suit], side.suits[-1], ink)
        elif self.body in ("pips", "panel") and rank < len(PIPS):
            size = min((bottom - top) * uniform(0.19, 0.3), (right - left) * 0.48)
            outer, middle = PIPS[rank]
            spots = [(x, y) for y in outer for x in (0, 1)] + [(0.5, y) for y in middle]
            upright = self.signs[suit].resize((24, 24), Image.Resampling.BILINEAR)
            for x, y in spots:
                across = left + size / 2 + x * (right - left - size)
                box = self.sign_box(suit, across, top + size / 2 + y * (bottom - top - size), size)
                stamp(picture, upright.rotate(180) if y > 0.5 else upright, box, ink)
                side.suits.append(box)
        elif self.body == "rank":
            mask, across, down = self.numeral(rank, min(self.pip, 0.35 * height), width * 0.5)
            x, y = (width - across) / 2 + self.index / 4, (height - down) / 2 + self.index / 3
            side.ranks.append((x, y, x + across, y + down))
            stamp(picture, mask, side.ranks[-1], ink)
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

    def back(self) -> Side:
        width, height = self.size
        hue = choice((0, 0.6, 0.62, random())) + gauss(0, 0.02)
        colour = hsv(hue, uniform(0.4, 1), uniform(0.25, 0.9)) if odds(0.8) else any_colour()
        picture = shaded(self.size, colour, choice((0, 15, 40)))
        trim = choice((WHITE, light(), hsv(0.13, 0.7, 0.85), BLACK, any_colour()))
        patterned, marked = odds(0.7), odds(0.33)
        framed = odds(0.5 if patterned or marked else 0.9)
        if patterned:
            texture = weave(self.size) if odds(0.85) else noise(self.size)
            if odds(0.25):
                texture = (
                    figure(randrange(200)).crop((8, 20, 56, 84)).convert("L").resize(self.size)
                )
                texture = ImageChops.difference(texture, ImageOps.mirror(texture))
            far = WHITE if max(colour) < 110 else BLACK if min(colour) > 150 else trim
            picture.paste(mix(colour, far, uniform(0.1, 0.8)), None, texture)
        if odds(0.3):
            inset = round(height * uniform(0.04, 0.12))
            line = rounded((width - 2 * inset, height - 2 * inset), self.radius / 2, randint(1, 2))
            picture.paste(trim, (inset, inset), faded(line, uniform(0.3, 1)))
        if marked or not patterned and odds(0.4):
            word = fonts.picture_of(self.font, choice(("?", "?", "POKER", "P"))).getchannel("A")
            logo = choice((fonts.icon(), choice(self.signs), word, fonts.emoji(), self.rim))
            logo = faded(logo, uniform(0.3, 1)) if logo.mode == "L" else logo
            half = width * uniform(0.13, 0.38) / max(logo.size)
            x, y = logo.width * half, logo.height * half
            stamp(
                picture, logo, (width / 2 - x, height / 2 - y, width / 2 + x, height / 2 + y), trim
            )
        if framed:
            border = max(1, round(height * uniform(0.015, 0.07)))
            picture.paste(choice((WHITE, trim)), None, rounded(self.size, self.radius, border))
            picture.putalpha(self.shape)
            return Side(picture)
        return Side(self.finish(picture))
