"""The browser's runtime for `parlour.kernels`. It keeps one at a time, as one takes up to 33 MB."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from parlour.hosts.offline.bridge import Buffer
from parlour.kernels import BLOCK_ADDRESS, wasm_of


@dataclass(eq=False)
class OfflineKernel:
    # The one that has the memory now.
    running: ClassVar["OfflineKernel | None"] = None

    # Calls a function of `kernel.js` by name, and gives its answer.
    ask: Callable[..., Any]
    name: str
    size: int
    first_run: tuple[str, bytes] | None = None

    def run(self, entry: str, message: bytes) -> bytes:
        try:
            if OfflineKernel.running is not self:
                self._start()
            answer: Buffer = self.ask("run", entry, message)
        except Exception:
            # A kernel that has failed is started afresh.
            OfflineKernel.running = None
            raise
        self.first_run = self.first_run or (entry, message)
        return answer.to_bytes()

    def _start(self) -> None:
        self.ask("start", wasm_of(self.name), BLOCK_ADDRESS, self.size)
        if self.first_run:
            self.ask("run", *self.first_run)
        OfflineKernel.running = self
