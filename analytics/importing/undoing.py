"""Reverting a revision and withdrawing a document. Both add a revision, and delete nothing."""

from collections.abc import Iterable

import polars as pl

from analytics.errors import DominorankError, InputError, Problem, UnknownNameError
from analytics.facts import register
from analytics.facts.document import Document, Facts
from analytics.importing.change import Change, DocumentChange, document_in
from analytics.importing.committing import make_change
from analytics.rulebook.loading import Rules
from analytics.store.location import PathLike, store_path
from analytics.store.store import Pointer, Store, Versions


def revert(
    revision: int, *, reason: str | None, store: PathLike | None = None, rules: Rules = None
) -> Change:
    """Puts back what the documents that `revision` changed held before it."""
    target = Store(store_path(store))
    touched = _touched_by(target, revision)
    earlier, earlier_facts = target.versions(revision - 1), target.facts(revision - 1)

    def plan(latest: int) -> Change:
        _refuse_if_changed_since(target, revision, latest, touched, earlier)
        stored = target.facts(latest)
        documents = [
            DocumentChange(
                document_in(stored, *name),
                Document(*name, document_in(earlier_facts, *name)),
                Pointer(*name, earlier.get(name)),
            )
            for name in touched
        ]
        return Change(stored, documents, rules)

    return make_change(target, plan, action=f"revert {revision}", reason=reason)


def _touched_by(store: Store, revision: int) -> list[tuple[str, str]]:
    touched = store.history().filter(revision=revision).select("kind", "document").rows()
    if not touched:
        store.revision(revision)  # This refuses any number but 0.
        raise DominorankError("Revisions count from 1. `dominorank history` lists them.")
    return touched


def _refuse_if_changed_since(
    store: Store, revision: int, latest: int, touched: list[tuple[str, str]], before: Versions
) -> None:
    if revision == latest:
        return
    then, now = store.versions(revision), store.versions(latest)
    for kind, document in touched:
        if now[kind, document] not in (then[kind, document], before.get((kind, document))):
            later = store.history().filter(
                pl.col("revision") > revision, kind=kind, document=document
            )
            raise DominorankError(
                f"{document} changed again in revision {', '.join(map(str, later['revision']))},"
                " which this would undo too. Revert the later revisions first, newest first."
            )


def withdraw(
    document: str, *, reason: str | None, store: PathLike | None = None, rules: Rules = None
) -> Change:
    """Takes a championship or a challenge week out of every calculation from now on."""
    target = Store(store_path(store))

    def plan(latest: int) -> Change:
        current = [
            name
            for name, version in target.versions(latest).items()
            if version and name[0] != register.KIND
        ]
        named = [name for name in current if document in (name[1], ":".join(name))]
        if not named:
            raise UnknownNameError("championship", document, (id for _, id in current))
        if len(named) > 1:
            choices = " or ".join(":".join(name) for name in named)
            raise DominorankError(f"Several things are called '{document}'. Write {choices}.")
        stored, [name] = target.facts(latest), named
        gone = DocumentChange(
            document_in(stored, *name), Document(*name, Facts()), Pointer(*name, None)
        )
        return Change(stored, [gone], rules)

    return make_change(target, plan, action="withdraw", reason=reason)


def refuse_withdrawn(store: Store, latest: int, documents: Iterable[Document]) -> None:
    """Importing a whole archive again must not undo a withdrawal unnoticed."""
    gone = {name for name, version in store.versions(latest).items() if not version}
    problems = []
    for one in (one for one in documents if (one.kind, one.id) in gone):
        history = store.history().filter(kind=one.kind, document=one.id).sort("revision")
        if "withdraw" in history["action"]:
            last = history["revision"][-1]
            cure = f"Leave its files out, or first bring it back with `dominorank revert {last}`."
            problems.append(Problem(f"{one.id} was withdrawn in revision {last}.", cure))
    if problems:
        raise InputError(problems)


def change_made_by(revision: int, *, store: PathLike | None = None, rules: Rules = None) -> Change:
    """What a past revision changed."""
    target = Store(store_path(store))
    touched = _touched_by(target, revision)
    before, after = target.facts(revision - 1), target.facts(revision)
    documents = [
        DocumentChange(document_in(before, *name), Document(*name, document_in(after, *name)))
        for name in touched
    ]
    return Change(before, documents, rules, revision=revision)
