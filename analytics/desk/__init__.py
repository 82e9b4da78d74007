"""The desk: the results table's jobs on one screen. It holds no rules, and calls the library."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
