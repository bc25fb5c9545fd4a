#!/usr/bin/env python3
"""Writes the glyph masks beside this file, as Qt draws them: light hinting, at quarter-pixel positions.

Usage: render.py FOLDER, where FOLDER holds DejaVuSans.ttf, DejaVuSans-Bold.ttf and LiberationSans-Regular.ttf.
Needs: pip install freetype-py pillow
"""

import sys
from pathlib import Path

import freetype
from PIL import Image, ImageChops, ImageDraw

HERE = Path(__file__).parent
GLYPHS = {str(digit): str(digit) for digit in range(10)} | {
    "comma": ",",
    "dot": ".",
    "apostrophe": "\N{RIGHT SINGLE QUOTATION MARK}",
    "currency": "$",
}
# Each with the fraction of a pixel at which centring starts it.
CAPTIONS = {
    "fold": ("Fold", 0.7),
    "check": ("Check", 0.0),
    "call": ("Call", 0.35),
    "bet": ("Bet", 0.5),
    "raise": ("Raise", 0.6),
    "all_in": ("All-In", 0.8),
}


def line(font: Path, size: int, text: str, pen: float = 0) -> Image.Image:
    """`text` from `pen`, on rows from `size` above the baseline to a third of that below it."""
    face = freetype.Face(str(font))
    face.set_pixel_sizes(0, size)
    canvas = Image.new("L", (size * (len(text) + 1), size + size // 3))
    for previous, letter in zip(" " + text, text):
        pen += face.get_kerning(previous, letter, freetype.FT_KERNING_UNFITTED).x / 64
        face.set_transform(freetype.Matrix(1 << 16, 0, 0, 1 << 16), freetype.Vector(int(pen % 1 * 4) * 16, 0))
        face.load_char(letter, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_TARGET_LIGHT)
        glyph, layer = face.glyph, Image.new("L", canvas.size)
        shape = Image.frombytes("L", (glyph.bitmap.width, glyph.bitmap.rows), bytes(glyph.bitmap.buffer))
        layer.paste(shape, (1 + int(pen) + glyph.bitmap_left, size - glyph.bitmap_top))
        canvas = ImageChops.screen(canvas, layer)
        pen += glyph.linearHoriAdvance / (1 << 16)
    return canvas.crop((0, 0, int(pen) + 3, canvas.height))


def framed(mask: Image.Image, margin: int) -> Image.Image:
    """`mask` cut to its ink, with `margin` blank columns on each side and a blank row above and below."""
    left, top, right, bottom = mask.getbbox()
    return mask.crop((left - margin, top - 1, right + margin, bottom + 1))


def stacked(font: Path, upper: tuple[str, float], lower: tuple[str, float]) -> Image.Image:
    """Two lines of the board's captions, each a text and its pen."""
    both = Image.new("L", (80, 40))
    both.paste(line(font, 13, *upper), (0, 0))
    both.paste(line(font, 13, *lower), (0, 21))
    return both


def save(mask: Image.Image, name: str) -> None:
    path = HERE / f"{name}.png"
    path.parent.mkdir(exist_ok=True)
    mask.save(path, optimize=True)


def main(fonts: Path) -> None:
    bold = fonts / "DejaVuSans-Bold.ttf"
    # On Windows, seats and the amount field are in 11 pixels, and buttons in 14.
    for size in (10, 11, 12, 13, 14):
        for name, letter in GLYPHS.items():
            for quarter in range(4):
                save(line(bold, size, letter, quarter / 4), f"bold{size}/{name}-{quarter}")
    save(line(bold, 13, ":"), "bold13/colon")
    for name, (caption, pen) in CAPTIONS.items():
        save(framed(line(bold, 12, caption, pen), 4), f"captions/{name}")
        save(framed(line(bold, 14, caption, pen), 4), f"captions/{name}-14")
    save(framed(stacked(bold, ("Total:", 0.25), ("Bets:", 3.2)), 0), "captions/total_bets")
    save(framed(stacked(bold, ("Game:", 0.05), ("Hand:", 3.7)), 0), "captions/game_hand")
    # The top right corner of a card or its holder.
    corner = Image.new("L", (16, 12))
    ImageDraw.Draw(corner).rounded_rectangle((-9, 3, 9, 21), radius=2, fill=255)
    save(corner, "corner")
    # This button is in whatever the system has for Helvetica.
    for font, suffix in ((fonts / "LiberationSans-Regular.ttf", ""), (fonts / "DejaVuSans.ttf", "-2")):
        for caption, pen in (("Start", 0.3), ("Stop", 0.6)):
            save(framed(line(font, 12, caption, pen), 4), f"captions/{caption.lower()}{suffix}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
