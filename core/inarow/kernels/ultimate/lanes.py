"""Vectors of 128 sixteen-bit integers, for kernels.

They are LLVM's own vectors, so they become whatever the processor has, from NEON to AVX-512,
without relying on a loop being recognised.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 128
ONE = 255
"""The integer that stands for an activation of 1."""

_SHORTS = ir.VectorType(ir.IntType(16), LANES)
_INTS = ir.VectorType(ir.IntType(32), LANES)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(_Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _SHORTS)


_VECTOR = _Vector()


def _place(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), _SHORTS.as_pointer())


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """The vector that starts at a flat index of a contiguous array."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_place(context, builder, signature, arguments), align=2)

    return _VECTOR(array, types.int64), build


@intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _place(context, builder, signature, arguments), align=2)
        return context.get_dummy_value()

    return types.void(array, types.int64, _VECTOR), build


@intrinsic
def add(_: Any, left: Any, right: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda context, builder, _, pair: builder.add(*pair)


@intrinsic
def subtract(_: Any, left: Any, right: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda context, builder, _, pair: builder.sub(*pair)


@intrinsic
def activate_and_sum(_: Any, sums: Any, weights: Any) -> Any:
    """The sum of `clip(sums, 0, ONE) ** 2 * weights`. Weights within 127 cannot overflow it."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        clipped, weights = arguments
        for test, bound in (("<", _SHORTS([0] * LANES)), (">", _SHORTS([ONE] * LANES))):
            clipped = builder.select(builder.icmp_signed(test, clipped, bound), bound, clipped)
        halves = builder.mul(clipped, weights), clipped
        products = builder.mul(*(builder.sext(half, _INTS) for half in halves))
        total = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(ir.IntType(32), [_INTS]),
            f"llvm.vector.reduce.add.v{LANES}i32",
        )
        return builder.sext(builder.call(total, [products]), ir.IntType(64))

    return types.int64(_VECTOR, _VECTOR), build
