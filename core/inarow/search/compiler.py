"""The decorators that turn Python functions into kernels."""

import pickle
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult, Flags
from numba.core.serialize import dumps
from numba.core.targetconfig import ConfigStack
from numba.core.typing.templates import infer_global, make_overload_template

from inarow.search import cache as disk

Function = TypeVar("Function", bound=Callable[..., Any])

# Without reference counts, passing an array costs nothing; so a kernel cannot allocate one.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

FILE_NAMES: defaultdict[str, list[str]] = defaultdict(list)
"""For each package, the cache files of the kernels that it has defined so far."""


class _KernelCache(NullCache):  # type: ignore[misc]
    """Stands in for numba's cache, which has no checksum, and goes by a source's path and age."""

    def __init__(self, package: str, name: str) -> None:
        self._package, self._name = package, name

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        if (data := disk.read(self._package, self._name)) is None:
            return None
        target_context.refresh()
        processor, parts = pickle.loads(data)
        if processor != target_context.codegen().magic_tuple():  # numba has a settings file too.
            return None
        return CompileResult._rebuild(target_context, *parts)

    def save_overload(self, sig: Any, data: Any) -> None:
        if not data.library.has_dynamic_globals:  # Those are addresses in this process.
            parts = data.codegen.magic_tuple(), data._reduce()
            disk.write(self._package, self._name, dumps(parts))


def kernel(signature: Any, home: str | None = None) -> Callable[[Function], Function]:
    """Compile a function now, for one signature, and keep it on disk. It runs without the GIL.

    To compile another package's kernel again for other types, name the module that will hold it
    as its `home`.
    """

    def compile_(function: Function) -> Function:
        function = getattr(function, "py_func", function)
        package, _, module = (home or function.__module__).rpartition(".")
        if not package or function.__closure__:
            raise TypeError("a kernel is kept by name, so it is a top-level function in a package")
        name = f"{module}.{function.__name__}.nbc"
        FILE_NAMES[package].append(name)
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
        dispatcher._cache = _KernelCache(package, name)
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
    """Like `register_jitable`, which compiles once for kernels and again for inline callers."""
    options = _OPTIONS | {"nopython": True, "no_cpython_wrapper": True, "forceinline": True}
    template = make_overload_template(
        function, lambda *types: function, options, strict=False, inline="never"
    )

    class ForAnyCaller(template):  # type: ignore[misc, valid-type]
        def _get_impl(self, args: Any, kws: Any) -> Any:
            with ConfigStack().enter(Flags()):
                return super()._get_impl(args, kws)

    infer_global(function, numba.types.Function(ForAnyCaller))
