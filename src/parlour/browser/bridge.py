"""What `worker.js` gives Python. Whatever has a shape crosses as JSON text or as a pickle."""

from collections.abc import Awaitable, Callable
from typing import Protocol


class Buffer(Protocol):
    """JavaScript's bytes, as Pyodide shows them."""

    def to_bytes(self) -> bytes: ...


# A function of `storage.js` by name, with the list of its arguments.
Storage = Callable[[str, str], Awaitable[str]]


class Bridge(Protocol):
    storage: Storage

    def hand_over(self, work: bytes, seconds: float) -> Awaitable[Buffer]:
        """Has the other worker call `searches.do`. The result is empty if that worker failed."""

    def start_kernel(self, wasm: bytes, address: int, size: int) -> Callable[[str, bytes], Buffer]:
        """Gives the function that runs one of its entries."""

    def fetch_library(self, module: str) -> str:
        """The path of the archive that holds a module left for later, or "" if none does."""
