"""dominorank's public API. Whatever is not listed here is private and may change."""

from importlib import import_module

# Each is loaded on first use, so that a quick command never waits for libraries it does not call.
_HOMES = {
    "Archive": "archive.archive",
    "Series": "archive.series",
    "standings": "archive.loose",
    "load_rulebook": "rulebook.loading",
    "Rulebook": "rulebook.book",
    "ReadOptions": "intake.options",
    "import_files": "importing.importer",
    "revert": "importing.undoing",
    "withdraw": "importing.undoing",
    "merge_athletes": "importing.merging",
    "unmerge_athlete": "importing.merging",
    "back_up": "store.backup",
    "DominorankError": "errors",
    "InputError": "errors",
    "ReasonNeededError": "importing.change",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'analytics' has no attribute '{name}'")
    return getattr(import_module(f"analytics.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
