"""Many small unsigned numbers handled as one, for Numba kernels.

Numba widens every integer to 64 bits and leaves vectorising to luck. These few operations name
LLVM's vector types directly, which it lowers to what its target has: AVX-512, NEON, WebAssembly.
Python's operators work lane by lane, and wrap around. The second operand may be a plain integer.
"""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, overload, register_model

from parlour.kernels.writing import intrinsic

# Writes LLVM's instructions, given a builder and the operands.
Emitter = Callable[..., Any]
_INDEX, _WORD = ir.IntType(32), ir.IntType(64)


class Lanes(types.Type):
    def __init__(self, count: int, bits: int) -> None:
        self.vector = ir.VectorType(ir.IntType(bits), count)
        super().__init__(name=f"Lanes{count}x{bits}")


class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, lanes.vector)  # type: ignore[no-untyped-call]


register_model(Lanes)(_Model)


def _generator(emit: Emitter) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, values, strict=True)
        ]
        return emit(builder, *operands)

    return generate


def _unary(emit: Emitter, result: Any = None) -> Any:
    """Its result is of the operand's type, unless another is given."""
    return intrinsic(lambda _, lanes: ((result or lanes)(lanes), _generator(emit)))


def _binary(emit: Emitter, result: Any = None) -> Any:
    return intrinsic(lambda _, first, second: ((result or first)(first, second), _generator(emit)))


def _lane_by_lane(emit: Emitter) -> Any:
    return _binary(lambda builder, a, b: emit(builder, a, _like(builder, a, b)))


def _like(builder: Any, lanes: Any, value: Any) -> Any:
    """Narrower lanes widened, or a plain integer in every lane."""
    if isinstance(value.type, ir.VectorType):
        return builder.zext(value, lanes.type)
    element = lanes.type.element
    resize = builder.trunc if value.type.width > element.width else builder.zext
    first = builder.insert_element(lanes.type(None), resize(value, element), _INDEX(0))
    return _pick(builder, first, [0] * lanes.type.count)


def _pick(builder: Any, lanes: Any, indices: Iterable[int]) -> Any:
    """Past the last lane there are zeros."""
    order = ir.VectorType(_INDEX, lanes.type.count)(list(indices))
    return builder.shuffle_vector(lanes, lanes.type(None), order)


def _llvm(name: str) -> Emitter:
    def emit(builder: Any, *operands: Any) -> Any:
        kind = operands[0].type
        suffix = f"v{kind.count}{kind.element}" if isinstance(kind, ir.VectorType) else kind
        signature = ir.FunctionType(kind, [kind] * len(operands))
        function = builder.module.declare_intrinsic(f"llvm.{name}.{suffix}", fnty=signature)
        return builder.call(function, operands)

    return emit


def _as(builder: Any, lanes: Any, element: Any) -> Any:
    bits = lanes.type.count * lanes.type.element.width
    return builder.bitcast(lanes, ir.VectorType(element, bits // element.width))


def _words(builder: Any, lanes: Any) -> list[Any]:
    words = _as(builder, lanes, _WORD)
    return [builder.extract_element(words, _INDEX(at)) for at in range(words.type.count)]


def _bits_by_lane(builder: Any, lanes: Any) -> Any:
    # WebAssembly counts bits only byte by byte.
    pairs = builder.bitcast(_llvm("ctpop")(builder, _as(builder, lanes, ir.IntType(8))), lanes.type)
    return builder.and_(builder.add(pairs, builder.lshr(pairs, lanes.type(8))), lanes.type(255))


def _total(builder: Any, lanes: Any) -> Any:
    # Multiplying adds up the four lanes of a word in its top one.
    four = reduce(builder.add, _words(builder, lanes))
    return builder.lshr(builder.mul(four, _WORD(0x0001_0001_0001_0001)), _WORD(48))


def _digest(builder: Any, lanes: Any) -> Any:
    odd = _WORD(0x2545_F491_4F6C_DD1D)
    return reduce(lambda a, b: builder.add(builder.mul(a, odd), b), _words(builder, lanes))


def _store(builder: Any, data: Any, lanes: Any) -> None:
    builder.store(lanes, builder.bitcast(data, lanes.type.as_pointer()), align=1)


def zeros(kind: Lanes) -> Any:
    """A function of no arguments."""
    return intrinsic(lambda _: (kind(), lambda *_: kind.vector(None)))


def loader(kind: Lanes) -> Any:
    """A function of a contiguous array, and an index into it as if it were flat."""

    def load(builder: Any, data: Any, index: Any) -> Any:
        address = builder.bitcast(builder.gep(data, [index]), kind.vector.as_pointer())
        return builder.load(address, align=1)

    return _binary(load, kind)


# store(array, lanes). Neither this nor a loader checks any bounds.
store = _binary(_store, types.none)
# 1 where they are equal, else 0.
equal = _lane_by_lane(lambda builder, a, b: builder.zext(builder.icmp_unsigned("==", a, b), a.type))
# All ones where the first is greater, else 0.
above = _lane_by_lane(lambda builder, a, b: builder.sext(builder.icmp_unsigned(">", a, b), a.type))
# By how much the first exceeds the second, or 0.
excess = _lane_by_lane(_llvm("usub.sat"))
smaller = _lane_by_lane(_llvm("umin"))
# In each lane the value of the next, or of the one before; 0 at the end.
next_lane = _unary(lambda builder, a: _pick(builder, a, range(1, a.type.count + 1)))
lane_before = _unary(lambda builder, a: _pick(builder, a, [a.type.count, *range(a.type.count - 1)]))
# Not 0 just when some lane is not.
some = _unary(lambda builder, a: reduce(builder.or_, _words(builder, a)), types.int64)
# How many bits are set, in all lanes together.
bits = _unary(
    lambda builder, a: reduce(
        builder.add, (_llvm("ctpop")(builder, w) for w in _words(builder, a))
    ),
    types.int64,
)
# One word that depends on every lane.
digest = _unary(_digest, types.int64)
# The lowest byte of each of 64 lanes.
low_bytes = _unary(lambda builder, a: builder.trunc(a, Lanes(64, 8).vector), Lanes(64, 8))
# These two are for lanes of 16 bits, and the total must fit in one.
bits_by_lane = _unary(_bits_by_lane)
total = _unary(_total, types.int64)


def _overload(name: str, instruction: str) -> None:
    operation = _lane_by_lane(lambda builder, a, b: getattr(builder, instruction)(a, b))

    def choose(first: Any, second: Any) -> Any:
        return (
            (lambda first, second: operation(first, second)) if isinstance(first, Lanes) else None
        )

    for function in (f"__{name}__", f"__i{name}__"):
        overload(getattr(operator, function), strict=False)(choose)


for _name in ("add", "sub", "mul", "xor"):
    _overload(_name, _name)
for _names in (("and", "and_"), ("or", "or_"), ("lshift", "shl"), ("rshift", "lshr")):
    _overload(*_names)
overload(operator.invert)(lambda a: (lambda a: a ^ -1) if isinstance(a, Lanes) else None)
