"""The two runtimes outside a browser: wasmtime, and Numba's own code for this processor."""

import atexit
import ctypes
import mmap
import sys
import weakref
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from importlib import import_module
from threading import Lock, current_thread, main_thread

import wasmtime

from parlour.kernels import BLOCK_ADDRESS, MESSAGE_SIZE, WORK_LEFT, wasm_of

# Less work than this is done within a second. More goes to a thread, so that Ctrl-C is heard.
_LONG_WORK = 10**9
_PAGE_SIZE = 2**16


class _InProcess(ABC):
    def __init__(self, block: memoryview) -> None:
        self._block, self._words = block, block[:MESSAGE_SIZE].cast("q")
        self._busy = Lock()

    @abstractmethod
    def _call(self, entry: str) -> None: ...

    def run(self, entry: str, message: bytes) -> bytes:
        with self._busy:
            self._block[: len(message)] = message
            if self._words[WORK_LEFT] < _LONG_WORK or current_thread() is not main_thread():
                self._call(entry)
            else:
                self._call_in_thread(entry)
            return bytes(self._block[: len(message)])

    def stop(self) -> None:
        # The kernel also writes this word, and may write over this.
        self._words[WORK_LEFT] = -1

    def _call_in_thread(self, entry: str) -> None:
        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(self._call, entry)
            try:
                # On Windows, Ctrl-C cannot break into an endless wait.
                while not wait([running], 0.2).done:
                    pass
                running.result()
            finally:
                while not running.done():
                    self.stop()
                    wait([running], 0.01)


class WebAssembly(_InProcess):
    def __init__(self, name: str, size: int) -> None:
        engine, module = _compiled(wasm_of(name))
        self._store = wasmtime.Store(engine)
        self._exports = wasmtime.Instance(self._store, module, []).exports(self._store)
        memory = self._exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        memory.grow(self._store, -(-size // _PAGE_SIZE))
        block = memory.get_buffer_ptr(self._store, size, BLOCK_ADDRESS)
        super().__init__(memoryview(block).cast("B"))
        weakref.finalize(self, _close, self._store, self._block, self._busy)

    def _call(self, entry: str) -> None:
        function = self._exports[entry]
        assert isinstance(function, wasmtime.Func)
        function(self._store, BLOCK_ADDRESS, len(self._block))


def _close(store: wasmtime.Store, block: memoryview, busy: Lock) -> None:
    """At exit at the latest, as wasmtime cannot close anything once Python is shutting down."""
    with busy:
        block.release()
        store.close()


@cache
def _compiled(wasm: bytes) -> tuple[wasmtime.Engine, wasmtime.Module]:
    """In memory only: it takes a moment, and needs no folder to write to."""
    config = wasmtime.Config()
    # A pool of threads would gain little here, and would not survive a fork.
    config.parallel_compilation = False
    if _addresses_are_rationed():
        # Not 4 GB for each kernel. It then checks every address, and a search takes longer.
        config.memory_reservation = config.memory_reservation_for_growth = 0
    engine = wasmtime.Engine(config)
    module = wasmtime.Module(engine, wasm)
    atexit.register(engine.close)
    atexit.register(module.close)
    return engine, module


def _addresses_are_rationed() -> bool:
    """As under `ulimit -v`."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


class Native(_InProcess):
    """Needs Numba, which compiles for some seconds the first time."""

    def __init__(self, name: str, size: int) -> None:
        self._source = import_module(name)
        # Like a WebAssembly memory, this takes up room only where it is used.
        block = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
        self._address = ctypes.addressof(ctypes.c_char.from_buffer(block))
        super().__init__(memoryview(block))

    def _call(self, entry: str) -> None:
        getattr(self._source, entry)(self._address, len(self._block))
