"""Wires and rings as transparent PNGs, to lie between and around the diagram's cells.

A picture is the one kind of drawing that every spreadsheet program and previewer shows alike.
"""

import struct
import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

# Dots to a screen pixel, so that the lines stay sharp on paper.
DENSITY = 2


def wires(width: int, height: int, ends: Iterable[tuple[float, float]], colour: str) -> bytes:
    """S-curves from the left edge to the right, each between two heights."""
    cover = np.zeros((height * DENSITY, width * DENSITY))
    across = np.arange(width * DENSITY)
    share = (across + 0.5) / len(across)
    ends = list(ends)
    radius, strength = (0.9 * DENSITY, 1.0) if len(ends) <= 16 else (0.5 * DENSITY, 0.6)
    for start, end in ends:
        rise = (end - start) * DENSITY
        centre = start * DENSITY + rise * share**2 * (3 - 2 * share)
        stretch = np.hypot(1, rise * 6 * share * (1 - share) / len(across))
        # Only the dots near the curve are looked at.
        reach = int(stretch.max() * (radius + 1)) + 1
        down = (centre.astype(int) + np.arange(-reach, reach + 1)[:, None]).clip(0, len(cover) - 1)
        ink = (radius + 0.5 - abs(down + 0.5 - centre) / stretch).clip(0, 1) * strength
        cover[down, across] = np.maximum(cover[down, across], ink)
    return _png(cover, colour)


def ring(size: int, colour: str) -> bytes:
    """Faintly tinted inside, so that the cells beneath show through."""
    offsets = np.arange(size * DENSITY) + 0.5 - size * DENSITY / 2
    inside = size * DENSITY / 2 - np.hypot(offsets, offsets[:, None])
    edge = (2.5 * DENSITY - inside).clip(0.1, 1)
    return _png(inside.clip(0, 1) * edge, colour)


def _png(cover: NDArray[np.float64], colour: str) -> bytes:
    height, width = cover.shape
    # Each line starts with a zero, for "no filter".
    lines = np.zeros((height, 1 + 4 * width), np.uint8)
    for channel, level in enumerate(bytes.fromhex(colour[1:]), 1):
        lines[:, channel::4] = level
    lines[:, 4::4] = cover * 255

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = header, b"IDAT" + zlib.compress(lines.tobytes()), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))
