"""dominorank's public API, listed in `__init__.pyi`. Only this and `reporting` are public."""

import lazy_loader

# Each name is loaded on first use, so that a quick command never waits for the others.
_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    loaded = _load(name)
    from analytics.arguments import checked

    globals()[name] = checked(loaded)
    return globals()[name]
