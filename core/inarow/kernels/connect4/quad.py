"""Four bitboards side by side, one for each direction of a line, with `&`, `|`, `<<` and `>>`.

They are LLVM's own vectors. With AVX2 or NEON, each lane is shifted by its own amount in one
instruction, so a board whose size is known only at run time costs nothing extra.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import intrinsic, lower_builtin

from inarow.kernels.machine import Vector

_WORD = ir.IntType(64)
_WORDS = ir.VectorType(_WORD, 4)
_QUAD = Vector(types.int64, 4)


def _define(symbol: Any, instruction: str) -> None:
    @infer_global(symbol)
    class _Typing(ConcreteTemplate):  # type: ignore[misc]
        cases = (_QUAD(_QUAD, _QUAD),)

    @lower_builtin(symbol, _QUAD, _QUAD)
    def _build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments)


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")


def _vector(builder: Any, words: Any) -> Any:
    vector = _WORDS(None)
    for lane, word in enumerate(words):
        vector = builder.insert_element(vector, word, _WORD(lane))
    return vector


@intrinsic
def quad(_: Any, first: Any, second: Any, third: Any, fourth: Any) -> Any:
    return _QUAD(*[types.int64] * 4), lambda context, builder, _, words: _vector(builder, words)


@intrinsic
def spread(_: Any, word: Any) -> Any:
    """The same word in every lane."""
    return _QUAD(types.int64), lambda context, builder, _, words: _vector(builder, [*words] * 4)


@intrinsic
def union(_: Any, lanes: Any) -> Any:
    """The bits that are in any lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(_WORD, [_WORDS])
        reduce = cgutils.get_or_insert_function(builder.module, kind, "llvm.vector.reduce.or.v4i64")
        return builder.call(reduce, arguments)

    return types.int64(_QUAD), build
