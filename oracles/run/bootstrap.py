"""Runs a worker whose modules are arguments, as pairs of name and source, the main one first.

The misfold command carries these files inside it, so that it needs no checkout.
"""

import importlib.abc
import importlib.machinery
import sys
from types import ModuleType

SOURCES = dict(zip(sys.argv[1::2], sys.argv[2::2], strict=True))


class ArgumentImporter(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(
        self, fullname: str, path: object, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        return importlib.machinery.ModuleSpec(fullname, self) if fullname in SOURCES else None

    def exec_module(self, module: ModuleType) -> None:
        exec(compile(SOURCES[module.__name__], module.__name__, "exec"), vars(module))  # noqa: S102


# Files in the user's working directory must not shadow the engine's modules.
sys.path = [entry for entry in sys.path if entry]
sys.meta_path.insert(0, ArgumentImporter())
exec(compile(sys.argv[2], sys.argv[1], "exec"), {"__name__": "__main__"})  # noqa: S102
