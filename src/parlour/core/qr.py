"""QR codes, as one path for a page to draw."""

import re
from typing import TypedDict

# Readers need this many light squares round the code.
BORDER = 4
MAX_BYTES = 2900
# Short texts are printed, and get worn. Long ones are on a screen, and need large squares more.
PRINTED = 300


class QrCode(TypedDict):
    # Of a side, in squares.
    size: int
    # SVG's, with a stroke one square wide.
    path: str


def qr_code(text: str) -> QrCode:
    import segno  # The static site fetches it only when it is needed.

    rows = segno.make_qr(text, error="m" if len(text) <= PRINTED else "l").matrix
    path = "".join(
        f"M{dark.start() + BORDER} {y + BORDER}.5h{len(dark[0])}"
        for y, row in enumerate(rows)
        for dark in re.finditer(b"\1+", row)
    )
    return {"size": len(rows) + 2 * BORDER, "path": path}
