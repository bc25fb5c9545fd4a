"""The installed fonts, and the glyphs of icons."""

import os
from functools import cache, lru_cache
from pathlib import Path
from random import choice, choices

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from chance import BLACK, odds

ROOT = Path(os.environ.get("FONT_DIR", "/usr/share/fonts"))

# Parts of file names: fonts with no plain Latin text or with hairlines, and those met most.
UNFIT = (
    "thin", "hair", "extralight", "ultralight", "awesome", "emoji", "opens_", "d050000l", "z003",
    "standardsymbols", "initials", "_i.", "_k.", "math", "sample", "csur", "upper", "smallcaps",
    "sc-", "allsc", "tamil", "stixnon", "stixvar", "stixsize", "stixint", "08-",
)  # fmt: skip
COMMON = ("liberation", "dejavu", "roboto", "opensans", "inter-", "nimbus")


@cache
def repertoires() -> dict[Path, frozenset[int]]:
    """The characters of each font."""
    paths = sorted(path for path in ROOT.rglob("*.[ot]tf") if not path.is_symlink())
    if not paths:
        raise SystemExit(f"There are no fonts in {ROOT}. Install them, or set FONT_DIR.")
    return {path: frozenset(TTFont(path, lazy=True).getBestCmap() or ()) for path in paths}


@cache
def having(characters: str) -> list[Path]:
    wanted = set(map(ord, characters))
    fonts = repertoires().items()
    return [path for path, held in fonts if wanted <= held and "sample" not in path.name]


@cache
def families() -> tuple[list[list[Path]], list[int]]:
    """The fonts for text by family, and how often to use each family."""
    found: dict[str, list[Path]] = {}
    for path in having("0123456789AZaz$.,:()"):
        name = path.name.lower()
        if not any(part in name for part in UNFIT):
            key = next((part for part in COMMON if part in name), name[:4])
            found.setdefault(key, []).append(path)
    weights = [14 if key in COMMON[:2] else 4 if key in COMMON else 1 for key in found]
    return list(found.values()), weights


def text_font() -> Path:
    family = choices(*families())[0]
    while True:
        path = choice(family)
        name = path.name.lower()
        if odds(0.15) or not any(part in name for part in ("ital", "obli", "light", "it.")):
            return path


@lru_cache(maxsize=200)
def load(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def cap_share(path: Path) -> float:
    """The height of a font's capitals, as a share of its size."""
    return -load(path, 96).getbbox("H", anchor="ls")[1] / 96


@lru_cache(maxsize=12000)
def picture_of(path: Path, text: str) -> Image.Image:
    """`text`, large and cut to its ink, in black or in the font's own colours."""
    font = load(path, 109 if "Color" in path.name else 80)
    left, top, right, bottom = font.getbbox(text)
    picture = Image.new("RGBA", (int(right - left) + 1, int(bottom - top) + 1))
    ImageDraw.Draw(picture).text((-left, -top), text, BLACK, font, embedded_color=True)
    return picture.crop(picture.getbbox())


def emoji() -> Image.Image:
    """A face, a person, an animal or a thing, in colour."""
    if odds(0.4):
        symbol = choice("💰🪙💵🏆👑🎲🔥⭐🤖👤💎🎯🔴🔵🟡🟢⏳✅❌🎩")
    else:
        symbol = chr(choice((*range(0x1F600, 0x1F638), *range(0x1F400, 0x1F43E))))
        symbol = choice((symbol, chr(choice(range(0x1F464, 0x1F479)))))
    return picture_of(next(path for path in having(symbol) if "Color" in path.name), symbol)


def icon() -> Image.Image:
    """The mask of a sign that is not a letter."""
    symbol = choice("●○◉◎★☆✓✔✦❖▶◀▲▼←→↻⚙☰♛♚♞⚜☺■□◈⛀⛁⛂⛃\uf007\uf013\uf017\uf091\uf1c0\uf028")
    fonts = [path for path in having(symbol) if symbol < "\uf000" or "wesome" in path.name]
    return picture_of(choice(fonts[:12]), symbol).getchannel("A")
