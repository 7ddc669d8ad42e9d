"""What the kernels are written with. Importing it loads Numba."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numba.extending
import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from parlour.kernels import MESSAGE_SIZE

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# Numba's annotations describe these as Python sees them, not as a kernel does.
njit: Any = numba.njit
intrinsic: Any = numba.extending.intrinsic
types: Any = numba.types

# Without Numba's runtime, a kernel allocates nothing and calls nothing outside itself.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CACHE_LINE = 64
# The words after the message, which hold the addresses of the block's free part.
_FREE, _END = MESSAGE_SIZE // 8, MESSAGE_SIZE // 8 + 1


def kernel(function: Function) -> Function:
    """A function that only other kernels call."""
    return cast(Function, njit(no_cpython_wrapper=True, **OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A kernel that is written out in its callers, and so may return an array."""
    return cast(Function, njit(inline="always", **OPTIONS)(function))


def entry(function: Callable[[int, int], None]) -> Callable[[int, int], None]:
    """A function that a host calls, with the address and the size of the block."""
    compiled = njit(nogil=True, **OPTIONS)(function)
    # With no folder to write to, each process compiles for itself.
    with suppress(RuntimeError):
        compiled.enable_caching()
    return cast(Callable[[int, int], None], compiled)


def _view(_: Any, address: Any, shape: Any, dtype: Any) -> Any:
    """An array at an address. Numba's own `carray` needs its runtime."""
    kind = types.Array(dtype.dtype, len(shape), "C")

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(kind)(context, builder)
        sides = [builder.extract_value(values[1], side) for side in range(len(shape))]
        strides = [context.get_constant(types.intp, kind.dtype.bitwidth // 8)]
        for side in sides[:0:-1]:
            strides.insert(0, builder.mul(strides[0], side))
        data = builder.inttoptr(values[0], array.data.type)
        context.populate_array(
            array, data=data, shape=sides, strides=strides, itemsize=strides[-1], meminfo=None
        )
        return array._getvalue()

    return kind(types.intp, types.UniTuple(types.intp, len(shape)), dtype), generate


def _trap(_: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [])
        builder.call(builder.module.declare_intrinsic("llvm.trap", fnty=kind), [])

    return types.none(), generate


view: Callable[[int, tuple[int, ...], Any], Array] = intrinsic(_view)
trap: Callable[[], None] = intrinsic(_trap)


@inlined
def open_block(address: int, size: int) -> Array:
    """The message, as words. All of the block after it is free to `take`."""
    message = view(address, (_END + 1,), np.int64)
    message[_FREE], message[_END] = address + MESSAGE_SIZE + _CACHE_LINE, address + size
    return message


@inlined
def bytes_after(message: Array, words: int) -> Array:
    return view(message[words:].ctypes.data, (MESSAGE_SIZE - 8 * words,), np.uint8)


@inlined
def take(message: Array, shape: tuple[int, ...], dtype: Any) -> Array:
    """The next array of the block, holding whatever an earlier call left there."""
    array = view(message[_FREE], shape, dtype)
    reserve(message, array.size * array.itemsize)
    return array


@kernel
def reserve(message: Array, size: int) -> None:
    message[_FREE] += (size + _CACHE_LINE - 1) & -_CACHE_LINE
    if message[_FREE] > message[_END]:
        trap()


@kernel
def stir(value: int) -> int:
    """A hash below 2**62. It works unsigned, as the compiler assumes no signed overflow."""
    bits = np.uint64(value ^ value >> 31) * np.uint64(0x2545_F491_4F6C_DD1D)
    return int(np.int64((bits ^ bits >> np.uint64(29)) >> np.uint64(2)))
