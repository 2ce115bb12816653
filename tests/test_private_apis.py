"""The private parts of libraries that inarow uses. docs/internals/architecture.md says why.

An override of a method that a library has renamed is never called, and nothing else would say so.
"""

import inspect
import re
from importlib.util import find_spec
from pkgutil import resolve_name

import pytest

PRIVATE_APIS = {
    "textual.drivers.linux_driver:LinuxDriver": (
        "run_input_thread _enable_mouse_pixels _file _app _loop attrs_before"
    ),
    "textual._xterm_parser:XTermParser": "feed",
    "textual._keyboard_protocol": "FUNCTIONAL_KEYS MODIFIER_FUNCTIONAL_KEYS",
    "textual.keys": "_character_to_key",
    "textual.app:App": "_driver _unnotify _exit",
    "textual.screen:Screen": "_binding_chain _compositor",
    "textual.dom:DOMNode": "_bindings _merged_bindings",
    "textual.widget:Widget": "_pruning _message_loop_exit",
    "textual._compositor:Compositor": "_get_renders visible_widgets",
    "textual.css.stylesheet:Stylesheet": "add_source has_source",
    "numba.core.dispatcher:Dispatcher": "_cache",
    "numba.core.caching:NullCache": "load_overload save_overload",
    "numba.core.compiler:CompileResult": "_rebuild _reduce",
    "numba.core.compiler:Flags": "nrt",
    "numba.core.cpu:CPUTargetOptions": "_nrt",
    "numba.core.serialize": "dumps",
    "numba.core.targetconfig:ConfigStack": "enter",
    "numba.core.typeinfer": "register_dispatcher",
    "numba.core.typing.templates": "make_overload_template infer_global ConcreteTemplate",
    "numba.core.typing.templates:_OverloadFunctionTemplate": "_get_impl",
    "asyncssh:SSHServerConnection": "_transport _make_global_request _validate_openssh_certificate",
    "asyncssh:SSHAuthorizedKeys": "validate",
    "asyncssh:SSHKey": "pyca_key",
    "typer.core:TyperCommand": "collect_usage_pieces format_options",
}


def has(owner, name):
    """An attribute that only instances have is looked for in the source of the class."""
    if hasattr(owner, name):
        return True
    bases = inspect.getmro(owner) if inspect.isclass(owner) else ()
    sources = (inspect.getsource(base) for base in bases if base.__module__ != "builtins")
    return any(re.search(rf"self\.{name}(: .+)? = ", source) for source in sources)


@pytest.mark.parametrize("path", PRIVATE_APIS)
def test_each_private_api_still_exists(path):
    if path.startswith("numba") and not find_spec("numba"):
        pytest.skip("numba is not installed")
    owner = resolve_name(path)
    assert [name for name in PRIVATE_APIS[path].split() if not has(owner, name)] == []
