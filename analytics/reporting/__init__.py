"""The public API for notebooks, listed in `__init__.pyi`."""

import lazy_loader

from analytics.arguments import checked as _checked

# Each name is loaded on first use, so that a kernel waits only for what its notebook needs.
_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    globals()[name] = _checked(_load(name))
    return globals()[name]
