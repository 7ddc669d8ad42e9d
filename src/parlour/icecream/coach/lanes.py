"""Sixty-four small unsigned numbers handled as one, for Numba kernels.

Numba widens every integer to 64 bits and leaves vectorising to luck. These few operations name
LLVM's vector types directly, which it lowers to what its target has: AVX-512, NEON, WebAssembly.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

LANES = 64


class Lanes(types.Type):
    def __init__(self, bits: int) -> None:
        self.bits = bits
        self.vector = ir.VectorType(ir.IntType(bits), LANES)
        super().__init__(name=f"Lanes{bits}")


class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, lanes.vector)  # type: ignore[no-untyped-call]


register_model(Lanes)(_Model)
BYTES, WORDS = Lanes(8), Lanes(16)


def _operation(result: Callable[..., Lanes | None], emit: Callable[..., Any]) -> Any:
    """A function of two arguments. `result` maps their types to its own, and `emit` writes it."""

    def typer(_: Any, first: Any, second: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, values, strict=True)
            ]
            return emit(builder, *arguments)

        return (result(first, second) or types.none)(first, second), generate

    return intrinsic(typer)


def _spread(builder: Any, like: Any, value: Any) -> Any:
    """A plain integer in every lane. Lanes pass through as they are."""
    if isinstance(value.type, ir.VectorType):
        return value
    element = like.type.element
    resize = builder.trunc if value.type.width > element.width else builder.zext
    index = ir.IntType(32)
    first = builder.insert_element(like.type(None), resize(value, element), index(0))
    return builder.shuffle_vector(first, first, ir.VectorType(index, LANES)(None))


def _lane_by_lane(emit: Callable[[Any, Any, Any], Any]) -> Any:
    return _operation(
        lambda first, _: first,
        lambda builder, first, second: emit(builder, first, _spread(builder, first, second)),
    )


def _llvm(name: str) -> Callable[[Any, Any, Any], Any]:
    def emit(builder: Any, first: Any, second: Any) -> Any:
        kind = ir.FunctionType(first.type, [first.type] * 2)
        full_name = f"llvm.{name}.v{LANES}i{first.type.element.width}"
        function = builder.module.declare_intrinsic(full_name, fnty=kind)
        return builder.call(function, [first, second])

    return emit


def _address(builder: Any, data: Any, index: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(data, [index]), vector.as_pointer())


def _load(builder: Any, data: Any, index: Any) -> Any:
    return builder.load(_address(builder, data, index, BYTES.vector), align=1)


def _store(builder: Any, data: Any, lanes: Any) -> None:
    builder.store(lanes, builder.bitcast(data, lanes.type.as_pointer()), align=1)


def _add(builder: Any, first: Any, second: Any) -> Any:
    return builder.add(first, builder.zext(second, first.type))


def _zeros(lanes: Lanes) -> Any:
    return intrinsic(lambda _: (lanes(), lambda *_: lanes.vector(None)))


zero_bytes, zero_words = _zeros(BYTES), _zeros(WORDS)
# load(bytes, index) and store(array, lanes) work on contiguous arrays, and check no bounds.
load = _operation(lambda *_: BYTES, _load)
store = _operation(lambda *_: None, _store)
# 1 where they are equal, else 0.
equal = _lane_by_lane(lambda builder, a, b: builder.zext(builder.icmp_unsigned("==", a, b), a.type))
# By how much the first exceeds the second, or 0.
excess = _lane_by_lane(_llvm("usub.sat"))
smaller = _lane_by_lane(_llvm("umin"))
_sum = _lane_by_lane(_add)


def _plus(first: Any, second: Any) -> Any:
    """Sums wrap around. Bytes may be added to words."""
    if isinstance(first, Lanes):
        return lambda first, second: _sum(first, second)
    return None


overload(operator.add, strict=False)(_plus)
overload(operator.iadd, strict=False)(_plus)
