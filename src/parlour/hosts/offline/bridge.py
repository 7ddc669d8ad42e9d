"""What `worker.js` gives Python. Whatever has a shape crosses as JSON text or as a pickle."""

from collections.abc import Awaitable, Callable
from typing import Protocol


class Buffer(Protocol):
    """JavaScript's bytes, as Pyodide shows them."""

    def to_bytes(self) -> bytes: ...


# A function of `web/stores/` by name, with the list of its arguments.
Storage = Callable[[str, str], Awaitable[str]]


class Bridge(Protocol):
    storage: Storage
    # Suspends even a plain function, while other calls go on. Not every browser can.
    wait_for: Callable[[Awaitable[object]], object] | None

    def hand_over(self, work: bytes, seconds: float) -> Awaitable[Buffer]:
        """Has the other worker call `searches.do`. The result is empty if that worker failed."""

    def ask_kernel(self, function: str, *given: object) -> object:
        """Calls a function of `kernel.js` in this worker."""

    def ask_kernel_apart(self, function: str, *given: object) -> Awaitable[object]:
        """The same in a worker of its own."""

    def fetch_library(self, module: str) -> str:
        """The path of the archive that holds a module left for later, or "" if none does."""
