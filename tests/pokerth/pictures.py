"""Just enough image handling for the collector, on the standard library alone."""

from __future__ import annotations

import mmap
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


@dataclass(frozen=True)
class Box:
    """A rectangle in pixels."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Picture:
    """Rows of pixels with `depth` bytes each."""

    width: int
    height: int
    depth: int
    data: bytes

    def run(self, x: int, y: int, length: int) -> bytes:
        """Return `length` pixels of one row."""
        start = (y * self.width + x) * self.depth
        return self.data[start : start + length * self.depth]

    def crop(self, box: Box) -> Picture:
        rows = (self.run(box.x, box.y + row, box.width) for row in range(box.height))
        return Picture(box.width, box.height, self.depth, b"".join(rows))

    def rgb(self, order: tuple[int, int, int]) -> Picture:
        """Keep three channels; `order` says where red, green and blue are now."""
        data = bytearray(self.width * self.height * 3)
        for target, source in enumerate(order):
            data[target::3] = self.data[source :: self.depth]
        return Picture(self.width, self.height, 3, bytes(data))


class Framebuffer:
    """The screen of an `Xvfb -fbdir`, which is a memory-mapped XWD file."""

    BGRX = (2, 1, 0)

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._map = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        header = struct.unpack_from(">25I", self._map)
        header_size, bits, self._stride, colours = header[0], header[11], header[12], header[19]
        if bits != 32:
            raise ValueError(f"{path}: expected 32 bits a pixel, found {bits}")
        self._start = header_size + 12 * colours

    def grab(self, box: Box) -> Picture:
        """Copy part of the screen, in `BGRX` order."""
        first = self._start + box.y * self._stride + box.x * 4
        starts = range(first, first + box.height * self._stride, self._stride)
        rows = (self._map[start : start + box.width * 4] for start in starts)
        return Picture(box.width, box.height, 4, b"".join(rows))


def write_png(path: Path, picture: Picture) -> None:
    """Save an RGB picture."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        checksum = zlib.crc32(kind + body)
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", checksum)

    rows = b"".join(b"\0" + picture.run(0, y, picture.width) for y in range(picture.height))
    header = struct.pack(">IIBBBBB", picture.width, picture.height, 8, 2, 0, 0, 0)
    body = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 1)) + chunk(b"IEND", b"")
    path.write_bytes(PNG_SIGNATURE + body)


def _predict(kind: int, left: int, above: int, corner: int) -> int:
    """Return what PNG filter `kind` predicts from a byte's neighbours."""
    if kind < 4:
        return (0, left, above, (left + above) // 2)[kind]
    estimate = left + above - corner
    return min((left, above, corner), key=lambda value: abs(estimate - value))


def read_png(path: Path, rows: int) -> Picture:
    """Load the top `rows` of an 8-bit RGBA PNG, the only kind in PokerTH's decks."""
    data = path.read_bytes()
    width, _, bits, colour, _, _, interlace = struct.unpack_from(">IIBBBBB", data, 16)
    if not data.startswith(PNG_SIGNATURE) or (bits, colour, interlace) != (8, 6, 0):
        raise ValueError(f"{path}: not a plain 8-bit RGBA PNG")
    packed, position = b"", len(PNG_SIGNATURE)
    while position < len(data):
        length, kind = struct.unpack_from(">I4s", data, position)
        if kind == b"IDAT":
            packed += data[position + 8 : position + 8 + length]
        position += length + 12

    filtered, stride = zlib.decompress(packed), width * 4
    pixels, above = bytearray(), bytearray(stride + 4)
    for y in range(rows):
        start = y * (stride + 1)
        row = bytearray(4) + filtered[start + 1 : start + 1 + stride]
        for i in range(4, stride + 4):
            row[i] = (row[i] + _predict(filtered[start], row[i - 4], above[i], above[i - 4])) & 255
        pixels += row[4:]
        above = row
    return Picture(width, rows, 4, bytes(pixels))
