"""A small table with all that real ones have: row numbers, words, classes and a gap."""

_KINDS = [
    ("plum", 4, ["purple", "yellow"]),
    ("lime", 6, ["green"]),
    ("melon", 20, ["green", "yellow"]),
    ("plum", 3, ["purple"]),
]


def _row(n):
    kind, size, skins = _KINDS[n % 4]
    measured = "?" if n == 7 else size + n % 5 / 10
    return f"{n + 1},{measured},{skins[n // 4 % len(skins)]},{'yes' if n % 3 else 'no'},{kind}"


FRUIT = "\n".join(["id,size,skin,ripe,kind", *map(_row, range(41))]).encode()
