"""dominorank's public API. Whatever is not listed here is private and may change."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from analytics.archive.archive import Archive as Archive
    from analytics.errors import DominorankError as DominorankError
    from analytics.errors import InputError as InputError
    from analytics.rulebook.book import Rulebook as Rulebook
    from analytics.rulebook.loading import load_rulebook as load_rulebook

# Loaded on first use, so that a quick command does not wait for libraries that it never calls.
_HOMES = {
    "Archive": "archive.archive",
    "DominorankError": "errors",
    "InputError": "errors",
    "Rulebook": "rulebook.book",
    "load_rulebook": "rulebook.loading",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'analytics' has no attribute '{name}'")
    return getattr(import_module(f"analytics.{_HOMES[name]}"), name)
