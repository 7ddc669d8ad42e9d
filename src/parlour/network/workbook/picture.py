"""Wires and rings as transparent PNGs, to lie between and around the diagram's cells.

A picture is the one kind of drawing that every spreadsheet program and previewer shows alike.
Each has one colour, so a dot is a single byte: how much ink covers it.
"""

import struct
import zlib
from functools import cache, lru_cache
from math import hypot

# Dots to a screen pixel, so that the lines stay sharp on paper.
DENSITY = 2


@lru_cache(maxsize=16)
def wires(width: int, height: int, ends: tuple[tuple[float, float], ...], colour: str) -> bytes:
    """S-curves from the left edge to the right, each between two heights."""
    width, height = width * DENSITY, height * DENSITY
    cover = bytearray(width * height)
    radius, ink = (0.9 * DENSITY, 255) if len(ends) <= 16 else (0.5 * DENSITY, 150)
    shares = [(x + 0.5) / width for x in range(width)]
    curve = [(s * s * (3 - 2 * s), 6 * s * (1 - s) / width) for s in shares]
    for start, end in ends:
        rise = (end - start) * DENSITY
        for x, (risen, slope) in enumerate(curve):
            # A wire crosses each column of dots in one run, which is longer where it is steep.
            centre, reach = start * DENSITY + rise * risen, radius * hypot(1, rise * slope)
            top, bottom = max(centre - reach, 0), min(centre + reach, height - 1)
            first, last = int(top) * width + x, int(bottom) * width + x
            cover[first + width : last : width] = bytes([ink]) * (int(bottom) - int(top) - 1)
            cover[first] = max(cover[first], int(ink * (1 - top % 1)))
            cover[last] = max(cover[last], int(ink * (bottom % 1)))
    return _png(cover, width, colour)


@cache
def ring(size: int, colour: str) -> bytes:
    """Faintly tinted inside, so that the cells beneath show through."""
    radius = size * DENSITY / 2
    offsets = [dot + 0.5 - radius for dot in range(size * DENSITY)]

    def ink(depth: float) -> int:
        return int(255 * min(depth, 1, max(2.5 * DENSITY - depth, 0.1))) if depth > 0 else 0

    cover = bytearray(ink(radius - hypot(x, y)) for y in offsets for x in offsets)
    return _png(cover, len(offsets), colour)


def _png(cover: bytearray, width: int, colour: str) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    # Each line starts with a zero, for "no filter".
    lines = b"".join(b"\0" + cover[start : start + width] for start in range(0, len(cover), width))
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, len(cover) // width, 8, 3, 0, 0, 0),
        # A palette of the one colour, at every opacity.
        b"PLTE" + bytes.fromhex(colour[1:]) * 256,
        b"tRNS" + bytes(range(256)),
        b"IDAT" + zlib.compress(lines),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))
