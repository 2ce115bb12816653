"""What kernels need to share an array between threads without a lock."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_WORD = ir.IntType(32)


@intrinsic
def compare_and_swap(_: Any, array: Any, offset: Any, expected: Any, new: Any) -> Any:
    """Put `new` in the 32-bit word so many bytes into `array`, if it holds `expected`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        place = builder.gep(builder.bitcast(data, cgutils.voidptr_t), [arguments[1]])
        word = builder.bitcast(place, _WORD.as_pointer())
        return builder.extract_value(builder.cmpxchg(word, *arguments[2:], "seq_cst"), 1)

    return types.boolean(array, types.int64, types.int32, types.int32), build


@intrinsic
def fence(_: Any) -> Any:
    """With one between two writes, and one between two reads, those are seen in their order."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.fence("acq_rel")
        return context.get_dummy_value()

    return types.void(), build
