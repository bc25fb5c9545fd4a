"""What else is on a table: plates, buttons, chips, avatars, sliders and empty places."""

from functools import cache
from random import choice, gauss, randint, randrange, uniform

from PIL import Image, ImageChops, ImageDraw

import fonts
import suits
from chance import BLACK, WHITE, Box, any_colour, light, mix, near, odds, scale, vivid
from deck import figure
from lettering import typeface
from paint import faded, ground, halo, rounded, stamp, whole
from phrases import amount, name, phrase
from scene import Hand, Scene


def plate(scene: Scene, box: Box, opaque: bool = False) -> None:
    left, top, right, bottom = whole(box)
    size = (right - left, bottom - top)
    radius = choice((0, 3, 6, 10, 14, size[1] / 2 if size[0] > size[1] else 8))
    mask = rounded(size, radius)
    if odds(0.2):
        halo(scene.picture, mask, (left, top + 1), choice((BLACK, vivid())), scale(1, 16), 0.7)
    if opaque or odds(0.65):
        scene.picture.paste(ground(size, any_colour()), (left, top), mask)
    else:
        scene.picture.paste(choice((BLACK, WHITE)), (left, top), faded(mask, uniform(0.05, 0.6)))
    if odds(0.45):
        scene.picture.paste(any_colour(), (left, top), rounded(size, radius, choice((1, 1, 2, 3))))
    scene.cover(box)


@cache
def chip(number: int) -> Image.Image:
    """One of endless chips and coins."""
    picture = Image.new("RGBA", (48, 48))
    pen, colour, trim = ImageDraw.Draw(picture), any_colour(), choice((WHITE, any_colour()))
    pen.ellipse((0, 0, 47, 47), colour, near(colour, 80), 2)
    spots = choice((0, 4, 6, 6, 8))
    for spot in range(spots):
        start = spot * 360 / spots + number
        pen.arc((1, 1, 46, 46), start, start + 150 / spots, trim, 7)
    inset = randint(7, 12)
    pen.ellipse((inset, inset, 47 - inset, 47 - inset), choice((colour, light())), trim, 2)
    return picture


def chips(scene: Scene, x: float, y: float, size: float) -> None:
    squash, picture = choice((1, uniform(0.5, 1))), chip(randrange(200))
    for level in range(choice((1, randint(2, 8)))):
        picture = chip(randrange(200)) if odds(0.3) else picture
        top = y - level * size * 0.12
        stamp(scene.picture, picture, (x, top, x + size, top + size * squash), BLACK)


def badge(scene: Scene, box: Box) -> None:
    """A chip, an emoji, an icon, or the empty box of a glyph that the font lacks."""
    left, top, right, bottom = box
    colour = choice((WHITE, any_colour()))
    if odds(0.15):
        narrow = (left + (right - left) * 0.2, top, right - (right - left) * 0.2, bottom)
        pen, (a, b, c, d) = ImageDraw.Draw(scene.picture), whole(narrow)
        pen.rectangle((a, b, c, d), None, colour)
        if odds(0.4):
            pen.line((a, b, c, d, a, d, c, b), colour)
    else:
        stamp(
            scene.picture, choice((chip(randrange(200)), fonts.emoji(), fonts.icon())), box, colour
        )


def avatar(scene: Scene, box: Box) -> None:
    if odds(0.6):
        plate(scene, box, opaque=True)
    tangle = figure(randrange(200)).crop((0, 0, 64, 60))
    shape = choice((fonts.emoji(), fonts.emoji(), fonts.icon(), tangle, chip(randrange(200))))
    inset = (box[2] - box[0]) * uniform(0, 0.15)
    inner = (box[0] + inset, box[1] + inset, box[2] - inset, box[3] - inset)
    stamp(scene.picture, shape, inner, any_colour())


def artwork(scene: Scene, box: Box) -> None:
    """A portrait or an ornament with no plate, which text may run over."""
    tangle = figure(randrange(200))
    shape = choice((fonts.emoji(), fonts.emoji(), tangle, tangle.crop((12, 10, 52, 50))))
    stamp(scene.picture, shape, box, BLACK)


def slots(scene: Scene, left: float, top: float, height: int, count: int) -> list[Box]:
    """Places for cards that have not come."""
    size = (round(height * uniform(0.62, 0.8)), height)
    radius, step = height * uniform(0, 0.12), size[0] * uniform(1.04, 1.3)
    tint = choice((BLACK, WHITE, mix(scene.colour_at((left, top, left, top)), vivid(), 0.5)))
    opacity = choice(
        (0, uniform(0.04, 0.2), uniform(0.04, 0.35 if tint in (BLACK, WHITE) else 0.9))
    )
    fill = faded(rounded(size, radius), opacity)
    edge = faded(rounded(size, radius, randint(1, 3)), uniform(0.1, 0.9) if odds(0.8) else 0)
    if odds(0.35):
        cells = (size[0] // randint(3, 7), size[1] // randint(3, 7))
        checks = bytes(255 * ((x + y) % 2) for y in range(cells[1]) for x in range(cells[0]))
        edge = ImageChops.multiply(edge, Image.frombytes("L", cells, checks).resize(size, 0))
    ink, mark = choice((tint, WHITE, any_colour())), None
    if odds(0.2):
        word = fonts.picture_of(fonts.text_font(), choice(("Flop", "Turn", "River", "F", "t", "?")))
        mark = choice((choice(suits.signs()), word.getchannel("A")))
    boxes: list[Box] = []
    for place in range(count):
        x, y = round(left + place * step), round(top)
        scene.picture.paste(tint, (x, y), fill)
        scene.picture.paste(ink, (x, y), edge)
        if mark:
            middle = (x + size[0] * 0.3, y + height * 0.35, x + size[0] * 0.7, y + height * 0.65)
            stamp(scene.picture, faded(mark, uniform(0.06, 0.2)), middle, ink)
        boxes.append((x, y, x + size[0], y + height))
    return boxes


def slider(scene: Scene, x: float, y: float, length: float) -> None:
    thick, knob = uniform(1, 4), uniform(5, 10)
    pen, at = ImageDraw.Draw(scene.picture), x + uniform(0, length)
    pen.rounded_rectangle(whole((x, y - thick, x + length, y + thick)), 2, any_colour())
    grip = (at - knob * choice((0.5, 1)), y - knob, at + knob, y + knob)
    pen.rounded_rectangle(whole(grip), choice((2, 10)), any_colour(), any_colour())


def rails(scene: Scene) -> None:
    """Edges of the table and of panels, and things printed on the felt."""
    width, height = scene.picture.size
    pen = ImageDraw.Draw(scene.picture)
    for _ in range(randint(0, 3)):
        x, y = uniform(-0.5, 1.5) * width, uniform(-0.5, 1.5) * height
        across, down = scale(0.3, 2) * width, scale(0.3, 1.2) * height
        box = whole((x - across, y - down, x + across, y + down))
        colour = near(scene.colour_at((x, y, x, y)), 40) if odds(0.6) else any_colour()
        shape = choice((pen.ellipse, pen.ellipse, pen.rectangle))
        shape(box, choice((None, colour)), choice((colour, any_colour())), int(scale(1, 22)))
    if odds(0.15):
        x, y, size = uniform(0, width), uniform(0, height), scale(30, 150)
        logo = faded(choice((fonts.icon(), *suits.signs())), uniform(0.05, 0.3))
        stamp(scene.picture, logo, (x - size, y - size, x, y), choice((BLACK, WHITE)))


def column(scene: Scene) -> None:
    """Lines above one another, as on a name plate or in a log."""
    face = typeface()
    texts = [name(), amount()] if odds(0.3) else [phrase() for _ in range(choice((1, 1, 1, 2, 4)))]
    lines = [(face if odds(0.75) else typeface()).set(text) for text in texts]
    pitch, margin = uniform(1.45, 2.3), scale(2, 18)
    width = max(line.right - line.left for line in lines) + 2 * margin
    tall = sum(line.height for line in lines) * pitch
    icon = lines[0].height * uniform(1, 1.7) if odds(0.2) else 0
    above = scale(1, 14)
    if not (at := scene.claim(width + icon + 6, tall + 2 * above)):
        return
    if odds(0.55):
        plate(scene, (*at, at[0] + width + icon + 4, at[1] + tall + 2 * above))
    top, centred = at[1] + above, odds(0.5) and not icon
    for line in lines:
        left = at[0] + icon + ((width - line.right + line.left) / 2 if centred else margin)
        box = scene.write(line, left, top + line.height * (pitch - 1) / 2)
        if icon and line is lines[0]:
            right, middle = left - uniform(0.15, 0.6) * line.height, (box[1] + box[3]) / 2
            badge(scene, (right - icon, middle - icon / 2, right, middle + icon / 2))
        top += line.height * pitch


def caption() -> str:
    if odds(0.3):
        return choice(("+", "−", "-", str(randint(1, 30) * 10), str(randint(1, 30) * 5)))
    return min(phrase(), phrase(), phrase(), key=len)


def row(scene: Scene) -> None:
    """Separate pieces on one baseline, with or without a button under each."""
    face, buttons = typeface(), odds(0.55)
    lines = [face.set(caption()) for _ in range(randint(2, 4))]
    height = lines[0].height
    gap = height * (scale(0.7, 4) if buttons else scale(1.3, 3))
    tall, seam = height * uniform(1.7, 4), uniform(0.6, max(0.7, gap / 4))
    if not (at := scene.claim(sum(line.right - line.left + gap for line in lines), tall)):
        return
    left = float(at[0])
    for line in lines:
        right = left + line.right - line.left + gap
        if buttons:
            plate(scene, (left + seam, at[1], right - seam, at[1] + tall))
        scene.write(line, left + gap / 2, at[1] + (tall - height) / 2)
        left = right


def hinder(scene: Scene, hand: Hand, left: float, top: float) -> None:
    """At times puts a name plate, a chip or a word over `hand`."""
    width, height = hand.size
    if odds(0.22):
        edge = top + height * uniform(0.45, 0.92)
        plate(
            scene, (left - scale(2, 30), edge, left + width + scale(2, 30), top + height + 9), True
        )
        line = typeface().set(choice((name, amount))())
        if line.height < top + height - edge and line.right < width + 10:
            scene.write(line, left + (width - line.right) / 2, edge + 4)
    elif odds(0.08):
        x, y, size = left + uniform(-0.1, 1) * width, top + uniform(0, 1) * height, height * 0.3
        stamp(scene.picture, chip(randrange(200)), (x, y, x + size, y + size), BLACK)
        scene.cover((x + size * 0.15, y + size * 0.15, x + size * 0.85, y + size * 0.85))
    elif odds(0.15 if hand.backs else 0.06):
        line = typeface().set(choice(("Fold", "FOLDED", "Check", "Call", "ALL IN", amount())))
        if line.height < height / 4 and line.right < width + 10:
            x, y = left + (width - line.right) / 2, top + height * uniform(0.05, 0.75)
            if odds(0.4):
                band = whole((left - 4, y - line.height, left + width + 4, y + 2 * line.height))
                shade = Image.new("L", (band[2] - band[0], band[3] - band[1]), randint(60, 200))
                scene.picture.paste(BLACK, band, shade)
            box = scene.write(line, x, y)
            if not hand.backs:
                scene.overprinted.append(box)


def card_height() -> int:
    return round(min(230, max(22, 70 * 2 ** gauss(0, 0.75))))


def table(side: int, hands: int, texts: int) -> Scene:
    """A square piece of some table, with tries at this many hands and pieces of text."""
    scene = Scene((side, side))
    rails(scene)
    if odds(0.5):
        x, y = uniform(-30, side), uniform(-30, side)
        plate(scene, (x, y, x + scale(50, 220), y + scale(50, 220)))
    for _ in range(hands):
        hand = Hand(card_height(), choice((1, 2, 2, 2, 2, 3, 5)), backs=odds(0.42))
        if at := scene.claim(hand.size[0], hand.size[1] + 9):
            if odds(0.25):
                x, y = scale(3, 40), scale(3, 40)
                box = (at[0] - x, at[1] - y, at[0] + hand.size[0] + x, at[1] + hand.size[1] + y)
                if not scene.cards:
                    plate(scene, box)
            hand.lay(scene, *at)
            hinder(scene, hand, *at)
    for _ in range(randint(0, side // 40)):
        size, kind = scale(14, 90), randrange(7)
        if kind == 0 and (at := scene.claim(size * 4.4, size * 1.4)):
            slots(scene, *at, max(22, round(size * 1.4)), randint(1, 3))
        elif kind == 1 and (at := scene.claim(size, size * 1.2)):
            avatar(scene, (*at, at[0] + size, at[1] + size * uniform(0.9, 1.2)))
        elif kind == 2 and (at := scene.claim(size / 2, size)):
            chips(scene, at[0], at[1] + size / 2, size / 2)
        elif kind == 3 and (at := scene.claim(size * 2, 20)):
            slider(scene, at[0], at[1] + 10, size * 2)
        elif kind == 4 and (at := scene.claim(size, size * 1.5)):
            plate(scene, (*at, at[0] + size * uniform(0.2, 1), at[1] + size * uniform(0.3, 0.7)))
        elif kind == 5 and (at := scene.claim(size, size * 1.2)):
            artwork(scene, (*at, at[0] + size, at[1] + size * 1.2))
            if odds(0.5):
                scene.taken.pop()
        elif kind == 6 and (at := scene.claim(size / 2, size * 0.7)):
            badge(scene, (*at, at[0] + size / 2, at[1] + size / 2))
    for _ in range(texts):
        choice((column, column, row))(scene)
    return scene
