"""dominorank's public API. Whatever is not listed here or in `reporting` is private."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from analytics.archive.archive import Archive as Archive
    from analytics.archive.loose import standings as standings
    from analytics.archive.sample import sample_archive as sample_archive
    from analytics.archive.series import Series as Series
    from analytics.errors import DominorankError as DominorankError
    from analytics.errors import InputError as InputError
    from analytics.importing.committing import ReasonNeededError as ReasonNeededError
    from analytics.importing.export import export_championship as export_championship
    from analytics.importing.importer import import_files as import_files
    from analytics.importing.merging import merge_athletes as merge_athletes
    from analytics.importing.merging import unmerge_athlete as unmerge_athlete
    from analytics.importing.undoing import revert as revert
    from analytics.importing.undoing import withdraw as withdraw
    from analytics.intake.options import ReadOptions as ReadOptions
    from analytics.rulebook.book import Rulebook as Rulebook
    from analytics.rulebook.loading import load_rulebook as load_rulebook
    from analytics.store.backup import back_up as back_up

# Each is loaded on first use, so that a quick command never waits for libraries it does not call.
_HOMES = {
    "Archive": "archive.archive",
    "Series": "archive.series",
    "sample_archive": "archive.sample",
    "standings": "archive.loose",
    "load_rulebook": "rulebook.loading",
    "Rulebook": "rulebook.book",
    "ReadOptions": "intake.options",
    "import_files": "importing.importer",
    "revert": "importing.undoing",
    "withdraw": "importing.undoing",
    "merge_athletes": "importing.merging",
    "unmerge_athlete": "importing.merging",
    "export_championship": "importing.export",
    "back_up": "store.backup",
    "DominorankError": "errors",
    "InputError": "errors",
    "ReasonNeededError": "importing.committing",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'analytics' has no attribute '{name}'")
    return getattr(import_module(f"analytics.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
