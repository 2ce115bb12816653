"""The decorators that turn Python functions into kernels."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

from inarow.kernels.cache import folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Without reference counts, passing an array costs nothing; so a kernel cannot allocate one.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A damaged entry is compiled again, and a full disk only means that nothing is kept."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # Unpickling damaged bytes can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def kernel(signature: Any, **options: Any) -> Callable[[Function], Function]:
    """Compile a function now, for one signature, and keep it on disk. It runs without the GIL.

    One signature also makes the cache safe for two processes: each writes the same files whole.
    """

    def compile_(function: Function) -> Function:
        dispatcher = numba.njit(nogil=True, **(_OPTIONS | options))(function)
        if place := folder(function.__module__.rpartition(".")[0]):
            # The setting is global, and a program that uses inarow may use numba itself.
            before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(place)
            try:
                with suppress(OSError, RuntimeError):
                    dispatcher._cache = _ForgivingCache(function)
            finally:
                numba.config.CACHE_DIR = before
        with numba.core.typeinfer.register_dispatcher(dispatcher):  # Lets it call itself.
            dispatcher.compile(signature)
        dispatcher.disable_compile()
        return cast(Function, dispatcher)

    return compile_


def inline(function: Function) -> Function:
    """Let kernels call a plain function, such as a rule of a game. Python can still call it."""
    _register(function)
    return function


@cache
def _register(function: Callable[..., Any]) -> None:
    register_jitable(forceinline=True, **_OPTIONS)(function)
