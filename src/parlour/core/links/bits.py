"""Small values, written one after another with no bit to spare."""

from collections.abc import Sequence


class Packer:
    def __init__(self) -> None:
        self._parts: list[str] = []

    def fixed(self, value: int, width: int) -> None:
        if not 0 <= value < 2**width:
            raise ValueError(f"{value} does not fit in {width} bits")
        self._parts.append(f"{value:0{width}b}")

    def flag(self, value: object) -> None:
        self.fixed(bool(value), 1)

    def number(self, value: int) -> None:
        """Of any size: three bits at a time, each with a flag for more."""
        while True:
            value, low = divmod(value, 8)
            self.fixed(low, 3)
            self.flag(value)
            if value <= 0:
                return

    def optional(self, value: int | None) -> None:
        self.number(0 if value is None else value + 1)

    def numbers(self, values: Sequence[int], width: int) -> None:
        self.number(len(values))
        for value in values:
            self.fixed(value, width)

    def data(self, value: bytes) -> None:
        self.numbers(value, 8)

    def text(self, value: str) -> None:
        self.data(value.encode())

    def packed(self) -> bytes:
        bits = "".join(self._parts)
        size = -(-len(bits) // 8)
        return int(bits.ljust(8 * size, "0"), 2).to_bytes(size)


class Unpacker:
    """Reads what a `Packer` wrote, in the same order. Past the end it raises `ValueError`."""

    def __init__(self, packed: bytes) -> None:
        self._bits = "".join(f"{byte:08b}" for byte in packed)
        self._at = 0

    def fixed(self, width: int) -> int:
        start, self._at = self._at, self._at + width
        if self._at > len(self._bits):
            raise ValueError("There are no more bits")
        return int(self._bits[start : self._at], 2)

    def flag(self) -> bool:
        return bool(self.fixed(1))

    def number(self) -> int:
        value = 0
        for shift in range(0, 64, 3):
            value |= self.fixed(3) << shift
            if not self.flag():
                return value
        raise ValueError("The number is too long")

    def optional(self) -> int | None:
        value = self.number()
        return value - 1 if value else None

    def numbers(self, width: int) -> list[int]:
        return [self.fixed(width) for _ in range(self.number())]

    def data(self) -> bytes:
        return bytes(self.numbers(8))

    def text(self) -> str:
        return self.data().decode()

    def finish(self) -> None:
        rest = self._bits[self._at :]
        if len(rest) >= 8 or "1" in rest:
            raise ValueError("There are bits left over")
