"""Where a publication is built until it is whole, and who may build there."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from analytics.atomic_files import move, scratch_in
from analytics.errors import DominorankError
from analytics.language import _

DRAFT = ".dominorank-draft-"
_LOCK = ".dominorank-lock"


@contextmanager
def drafting(beside: Path) -> Iterator[Path]:
    """A scratch folder on the same disk as `beside`, so that a finished draft moves whole."""
    home = next(folder for folder in (beside, *beside.absolute().parents) if folder.is_dir())
    _remove_abandoned(home)
    with scratch_in(home, DRAFT) as scratch, FileLock(scratch / _LOCK):
        yield scratch


def _remove_abandoned(folder: Path) -> None:
    """The system frees a draft's lock when its process ends, even if that was killed."""
    for draft in folder.glob(f"{DRAFT}*"):
        with suppress(Timeout, OSError):
            with FileLock(draft / _LOCK, timeout=0):
                pass
            shutil.rmtree(draft)


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Refuses a second publisher. If nothing is published, no new folder is left."""
    new = [one for one in (folder, *folder.absolute().parents) if not one.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _LOCK, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise DominorankError(
            _(
                "{folder}: Another `publish` is at work here. Wait until it ends, and try again.",
                folder=folder,
            )
        ) from None
    try:
        _remove_abandoned(folder)
        yield
    finally:
        # Removed while it is held, so that nobody else can hold it too. Windows does so by itself.
        with suppress(OSError):
            (folder / _LOCK).unlink()
        lock.release()
        with suppress(OSError):  # A folder that is not empty stays.
            for one in new:
                one.rmdir()


def swap_in(draft: Path, folder: Path, names: Iterable[str]) -> None:
    """Makes each of `names` in `folder` as it is in `draft`, or gone: all of them, or none."""
    aside = draft.with_name(f"{draft.name}-replaced")
    aside.mkdir()
    with ExitStack() as undo:
        for turn, name in enumerate(names):
            (folder / name).parent.mkdir(exist_ok=True)
            for source, target in (folder / name, aside / str(turn)), (draft / name, folder / name):
                if source.exists():
                    undo.callback(_move_back, target, source)
                    move(source, target)
        undo.pop_all()


def _move_back(moved: Path, origin: Path) -> None:
    if not origin.exists():
        move(moved, origin)
