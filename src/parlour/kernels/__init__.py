"""Runs the searches' inner loops, which are written for Numba and shipped as WebAssembly.

A kernel is named by the module that holds its source, and `python -m tools.kernels` puts its
`.wasm` file beside that. It has no imports, and keeps all that it knows in one block of memory.
To run an entry, a runtime copies a message to the start of the block, calls `entry(address, size)`
with the block's address and size, and copies the message out again. Between searches a runtime may
drop a kernel. It then starts it again, and repeats its first run.

A message is a row of 64-bit words. The first is the work allowed, which the entry counts down.
"""

import os
from collections.abc import Callable
from importlib.resources import files
from typing import Protocol

# Where the block starts in a WebAssembly module's memory, past its stack and its constants.
BLOCK_ADDRESS = 2**18
# The room for a message, in bytes, unless the kernel keeps more at the start of its block.
MESSAGE_SIZE = 2**15
WORK_LEFT = 0


class Kernel(Protocol):
    def run(self, entry: str, message: bytes) -> bytes:
        """The message as the entry left it."""


class StoppableKernel(Kernel, Protocol):
    def stop(self) -> None:
        """From another thread, take away the work left. Once may not be enough."""


# Starts the kernel of that name, with a block of that many zero bytes.
Runtime = Callable[[str, int], Kernel]
_runtime: Runtime | None = None


def use(runtime: Runtime) -> None:
    """Start every kernel with this runtime from now on, as a browser must."""
    global _runtime
    _runtime = runtime


def start(name: str, size: int) -> Kernel:
    if _runtime:
        return _runtime(name, size)
    return start_here(name, size)


def start_here(name: str, size: int) -> StoppableKernel:
    """In this process, where several can run at once in threads."""
    if os.environ.get("PARLOUR_KERNELS") == "native":
        from parlour.kernels.runtimes import Native

        return Native(name, size)
    from parlour.kernels.runtimes import WebAssembly

    return WebAssembly(name, size)


def wasm_of(name: str) -> bytes:
    package, _, module = name.rpartition(".")
    return files(package).joinpath(f"{module}.wasm").read_bytes()
