"""QR codes, as one path for a page to draw."""

from typing import TypedDict

import segno

# Readers need this many light squares round the code.
BORDER = 4


class QrCode(TypedDict):
    # Of a side, in squares.
    size: int
    # SVG's, with a stroke one square wide.
    path: str


def qr_code(text: str) -> QrCode:
    rows = segno.make_qr(text, error="m").matrix
    dark = ((x, y) for y, row in enumerate(rows) for x, square in enumerate(row) if square)
    path = "".join(f"M{x + BORDER} {y + BORDER}.5h1" for x, y in dark)
    return {"size": len(rows) + 2 * BORDER, "path": path}
