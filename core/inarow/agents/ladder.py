"""Another name for `inarow.levels`, kept for programs that import it."""

import importlib
import sys

sys.modules[__name__] = importlib.import_module("inarow.levels")
