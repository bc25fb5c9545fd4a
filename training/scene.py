"""A picture under way, which remembers where its text and cards are."""

import math
from dataclasses import dataclass
from random import choice, randint, uniform

import numpy as np
from PIL import Image

from backs import back
from chance import BLACK, Box, Colour, felt, odds, vivid
from deck import Deck, Side
from lettering import Line, write
from paint import Size, faded, ground, halo, whole

Points = list[tuple[float, float]]


@dataclass
class Laid:
    """A card in a scene, with points on each mark of its rank and of its suit."""

    card: tuple[int, int] | None
    box: Box
    pixels: float
    ranks: list[Points]
    suits: list[Points]


@dataclass
class Seen:
    """What is left to see of a card, with the marks that nothing covers."""

    card: tuple[int, int] | None
    box: Box
    ranks: list[Points]
    suits: list[Points]


class Scene:
    def __init__(self, size: Size, colour: Colour | None = None) -> None:
        self.picture = ground(size, colour or felt())
        self.owners = Image.new("L", size)
        self.cards: list[Laid] = []
        self.lines: list[Box] = []
        self.overprinted: list[Box] = []
        self.taken: list[Box] = []

    def colour_at(self, box: Box) -> Colour:
        left, top, right, bottom = whole(box)
        width, height = self.picture.size
        left, top = min(max(0, left), width - 1), min(max(0, top), height - 1)
        inside = (left, top, max(left + 1, min(right, width)), max(top + 1, min(bottom, height)))
        red, green, blue = self.picture.resize((1, 1), Image.Resampling.BOX, inside).tobytes()
        return red, green, blue

    def claim(self, width: float, height: float) -> Size | None:
        """The top left of a free place of this size, which may reach a little over the edge."""
        for _ in range(8):
            x = round(uniform(-0.15 * width, self.picture.width - 0.85 * width))
            y = round(uniform(-0.15 * height, self.picture.height - 0.85 * height))
            apart = (x > c or a > x + width or y > d or b > y + height for a, b, c, d in self.taken)
            if all(apart):
                self.taken.append((x, y, x + width, y + height))
                return x, y
        return None

    def cover(self, box: Box) -> None:
        """Notes that something hides the cards in `box`."""
        self.owners.paste(0, whole(box))

    def write(self, line: Line, left: float, top: float) -> Box:
        """Writes `line` with its ink from `left` and its capitals from `top`."""
        x, y = round(left - line.left), round(top - line.top)
        box = (x + line.left, y + line.top, x + line.right, y + line.baseline)
        write(self.picture, line, (x, y), self.colour_at(box))
        self.lines.append(box)
        return box

    def lay(self, side: Side, size: Size, x: float, y: float, tilt: float, look: "Look") -> None:
        """Lays a card with its middle at `x` and `y`, turned by `tilt` degrees."""
        sprite = side.picture.resize(size, look.sampling)
        if tilt:
            sprite = sprite.rotate(tilt, Image.Resampling.BILINEAR, expand=True)
        mask = sprite.getchannel("A")
        at = (round(x - sprite.width / 2), round(y - sprite.height / 2))
        if look.shadow:
            halo(self.picture, mask, (at[0], at[1] + look.drop), look.shadow, look.blur, look.depth)
        self.picture.paste(sprite, at, faded(mask, look.opacity))
        if look.dimming:
            self.picture.paste(BLACK, at, faded(mask, look.dimming))
        sin, cos = math.sin(math.radians(tilt)), math.cos(math.radians(tilt))

        def points(box: Box, shares: tuple[float, float]) -> Points:
            across = [(box[0] + (box[2] - box[0]) * s) / side.picture.width - 0.5 for s in shares]
            down = [(box[1] + (box[3] - box[1]) * s) / side.picture.height - 0.5 for s in shares]
            offsets = [(a * size[0], b * size[1]) for a in across for b in down]
            return [(x + a * cos + b * sin, y - a * sin + b * cos) for a, b in offsets]

        ranks = [points(box, (0.25, 0.7)) for box in side.ranks]
        suits = [points(box, (0.2, 0.4)) for box in side.suits]
        box = (*at, at[0] + sprite.width, at[1] + sprite.height)
        self.cards.append(Laid(side.card, box, size[0] * size[1], ranks, suits))
        self.owners.paste(len(self.cards), at, mask.convert("1", dither=Image.Dither.NONE))

    def seen(self) -> list[Seen]:
        owners = np.asarray(self.owners)
        height, width = owners.shape

        def shown(number: int, marks: list[Points]) -> list[Points]:
            def own(x: float, y: float) -> bool:
                if any(a < x < c and b < y < d for a, b, c, d in self.overprinted):
                    return False
                return 0 <= x < width and 0 <= y < height and owners[int(y), int(x)] == number

            return [mark for mark in marks if all(own(x, y) for x, y in mark)]

        found = []
        for number, laid in enumerate(self.cards, 1):
            left, top, right, bottom = (max(0, edge) for edge in whole(laid.box))
            mine = owners[top:bottom, left:right] == number
            columns, rows = np.flatnonzero(mine.sum(0) > 2), np.flatnonzero(mine.sum(1) > 2)
            if len(columns) > 3 and len(rows) > 7 and mine.sum() > 0.1 * laid.pixels:
                box = (left + columns[0], top + rows[0], left + columns[-1] + 1, top + rows[-1] + 1)
                told = shown(number, laid.ranks), shown(number, laid.suits)
                found.append(Seen(laid.card, box, *told))
        return found


class Look:
    """How the cards of one hand meet the table."""

    def __init__(self, height: int, backs: bool) -> None:
        self.shadow = choice((None, None, BLACK, BLACK, BLACK, vivid() if odds(0.4) else None))
        self.blur, self.drop = uniform(0.5, 1 + height * 0.05), randint(0, 3)
        self.depth = choice((0.5, uniform(0.08, 0.4)))
        self.opacity = uniform(0.35, 0.9) if odds(0.15 if backs else 0.08) else 1
        self.dimming = uniform(0.2, 0.65) if odds(0.08) else 0
        self.sampling = choice((Image.Resampling.BILINEAR, Image.Resampling.BOX))


class Hand:
    """A row or a fan of cards from one deck."""

    def __init__(self, height: int, count: int, backs: bool) -> None:
        self.deck = Deck(height if height > 70 else round(height * 1.5), height)
        self.card = (round(self.deck.size[0] * height / self.deck.size[1]), height)
        self.count, self.backs = count, backs
        overlapped = odds(0.55 if count == 2 else 0.12)
        shown = uniform(0.3, choice((0.55, 0.9))) if overlapped else uniform(0.98, 1.25)
        self.step = self.card[0] * shown
        self.fan = uniform(2, 18) if odds(0.35 if count == 2 else 0.05) else 0
        self.lean = uniform(-18, 18) if odds(0.06) else 0
        self.rise = uniform(-0.15, 0.15) * height if count == 2 and odds(0.2) else 0
        room = 0.25 * height if self.fan or self.lean else 2
        self.size = (self.card[0] + self.step * (count - 1) + room, height + room + abs(self.rise))

    def lay(self, scene: Scene, left: float, top: float) -> None:
        look = Look(self.card[1], self.backs)
        behind = back(self.deck) if self.backs else None
        for place in range(self.count)[:: -1 if odds(0.08) else 1]:
            offset = place - (self.count - 1) / 2
            x = left + self.size[0] / 2 + offset * self.step
            y = top + self.size[1] / 2 + offset * self.rise
            tilt = self.lean - self.fan * offset * 2 / max(1, self.count - 1)
            turning = uniform(0.3, 0.8) if odds(0.01) else 1
            size = (round(self.card[0] * turning), self.card[1])
            scene.lay(behind or self.deck.face(), size, x, y, tilt, look)
