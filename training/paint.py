"""Grounds, shapes, and what screens and files do to a picture."""

import io
from functools import cache
from random import choice, randint, random, randrange, uniform

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from chance import Box, Colour, any_colour, mix, near, odds, scale

Size = tuple[int, int]


def whole(box: Box) -> tuple[int, int, int, int]:
    """`box` in whole pixels, with at least one."""
    left, top = round(box[0]), round(box[1])
    return left, top, max(left + 1, round(box[2])), max(top + 1, round(box[3]))


def faded(mask: Image.Image, opacity: float) -> Image.Image:
    return ImageChops.multiply(mask, Image.new(mask.mode, mask.size, round(255 * opacity)))


@cache
def grain(number: int) -> Image.Image:
    """One of endless sheets of noise."""
    generator = np.random.default_rng(number)
    cells = [choice((512, 512, 256, 128, 40, 12)) for _ in range(2)]
    shape = (cells[0], cells[0] if odds(0.7) else cells[1])
    noise = generator.normal(128, 50, shape).clip(0, 255).astype(np.uint8)
    return Image.fromarray(noise).resize((512, 512), Image.Resampling.BICUBIC)


@cache
def pattern(number: int) -> Image.Image:
    """One of endless sheets of stripes, lattices, checks, dots and ornaments."""
    y, x = np.mgrid[:512, :512].astype(np.float32) * (6.283 / scale(3, 30))
    if odds(0.65):
        x, y = (x + y) * 0.7, (x - y) * 0.7
    across, down = np.sin(x), np.sin(y)
    ornament = np.sin(x + 2 * down) * np.sin(y + 2 * across)
    waves = (across, down, np.maximum(across, down), across * down, across + down, ornament)
    levels = (waves[number % 6] - choice((0, 0, uniform(0, 0.8)))) * scale(150, 900) + 128
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def cut_from(sheet: Image.Image, size: Size) -> Image.Image:
    if max(size) > 500:
        return sheet.resize(size)
    x, y = randint(0, 512 - size[0]), randint(0, 512 - size[1])
    return sheet.crop((x, y, x + size[0], y + size[1]))


def noise(size: Size) -> Image.Image:
    return cut_from(grain(randrange(40)), size)


def weave(size: Size) -> Image.Image:
    return cut_from(pattern(randrange(150)), size)


def shaded(size: Size, colour: Colour, reach: int) -> Image.Image:
    """A gradient about `colour`."""
    knots = choice(((1, 2), (1, 2), (2, 2), (2, 1), (1, 4), (3, 3)))
    levels = bytes(level for _ in range(knots[0] * knots[1]) for level in near(colour, reach))
    return Image.frombytes("RGB", knots, levels).resize(size, Image.Resampling.BILINEAR)


def ground(size: Size, colour: Colour) -> Image.Image:
    picture = shaded(size, colour, randint(4, 32)) if odds(0.5) else Image.new("RGB", size, colour)
    if odds(0.3):
        texture = noise(size) if odds(0.7) else weave(size)
        picture.paste(mix(colour, any_colour(), scale(0.04, 0.3)), None, texture)
    return picture


def rounded(size: Size, radius: float, outline: int = 0) -> Image.Image:
    """The mask of a rounded rectangle, or of its outline."""
    mask = Image.new("L", (size[0] * 2, size[1] * 2))
    box = (0, 0, mask.width - 1, mask.height - 1)
    corner = int(min(radius * 2, min(size) - 2))
    fill = None if outline else 255
    ImageDraw.Draw(mask).rounded_rectangle(box, max(0, corner), fill, 255, outline * 2)
    return mask.reduce(2)


def halo(
    picture: Image.Image, mask: Image.Image, at: Size, colour: Colour, blur: float, opacity: float
) -> None:
    """Paints a shadow or a glow of `mask`."""
    room = int(blur * 2) + 1
    spread = mask.crop((-room, -room, mask.width + room, mask.height + room))
    spread = spread.filter(ImageFilter.BoxBlur(blur))
    picture.paste(colour, (at[0] - room, at[1] - room), faded(spread, opacity))


def stamp(picture: Image.Image, shape: Image.Image, box: Box, colour: Colour) -> None:
    """Paints `shape` over `box`: a mask in `colour`, and any other in its own."""
    left, top, right, bottom = whole(box)
    shape = shape.resize((right - left, bottom - top), Image.Resampling.BILINEAR)
    picture.paste(colour if shape.mode == "L" else shape, (left, top), shape)


def worn(picture: Image.Image, fineness: float) -> Image.Image:
    """`picture`, at times blurred or compressed, as far as detail of `fineness` pixels allows."""
    if odds(0.2):
        share = uniform(min(0.95, max(0.45, 7 / fineness)), 1.3)
        size = (max(1, round(picture.width * share)), max(1, round(picture.height * share)))
        sampling = Image.Resampling.BILINEAR if random() < 0.85 else Image.Resampling.LANCZOS
        picture = picture.resize(size, sampling).resize(picture.size, Image.Resampling.BILINEAR)
    if odds(0.12):
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=randint(45 if fineness > 9 else 70, 95))
        picture = Image.open(file).convert("RGB")
    return picture
