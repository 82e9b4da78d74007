"""Reverting a revision and withdrawing facts. Both add a revision, and delete nothing."""

import datetime
from collections.abc import Iterable, Mapping

import polars as pl

from analytics.arguments import as_date
from analytics.errors import DominorankError, InputError, Problem, UnknownNameError
from analytics.facts import register
from analytics.facts.championship import CATEGORIES, MODALITIES
from analytics.facts.document import Document, Facts, tables_of
from analytics.facts.identity import merged_ids
from analytics.facts.spellings import chosen
from analytics.facts.table import FactTable
from analytics.importing.change import (
    Change,
    DocumentChange,
    make_change,
    register_change,
)
from analytics.importing.matching import either
from analytics.language import _, ngettext
from analytics.rulebook.loading import Rules
from analytics.shipped import PathLike, store_path
from analytics.store.store import Pointer, Store

_REGISTER = (register.KIND, register.ID)
_WITH_ROWS_TO_WITHDRAW = {t.name: t for t in tables_of(register.KIND) if t is not register.MERGES}


def revert(
    revision: int,
    *,
    reason: str | None,
    store: PathLike | None = None,
    rules: Rules = None,
    check_only: bool = False,
) -> Change:
    """Puts back what `revision` changed. Later changes to other things stay.

    >>> from pathlib import Path
    >>> from analytics import take_over
    >>> size = Path("old.csv").write_text("id,name,points\\n7,Ana Gil,822")
    >>> change = take_over("old.csv", date="2024-12-31", federation="VEN")
    >>> revert(1, reason="The wrong list").revision
    2
    """

    def plan(target: Store, latest: int) -> Change:
        touched = _touched_by(target, revision)
        earlier, then, now = map(target.versions, (revision - 1, revision, latest))
        before, stored = target.facts(revision - 1), target.facts(latest)
        documents = []
        for name in touched:
            if now[name] in (then[name], earlier.get(name)):
                after = Document(*name, before.of_document(*name))
                pointer = Pointer(*name, earlier.get(name))
                documents.append(DocumentChange(stored.of_document(*name), after, pointer))
            elif name == _REGISTER and (tables := _undone(before, target.facts(revision), stored)):
                documents.append(register_change(stored, tables))
            else:
                raise _changed_since(target, revision, *name)
        return Change(stored, documents, rules)

    action = f"revert {revision}"
    return make_change(store, plan, action=action, reason=reason, check_only=check_only)


def _touched_by(store: Store, revision: int) -> list[tuple[str, str]]:
    touched = store.history().filter(revision=revision).select("kind", "document").rows()
    if not touched:
        store.revision(revision)  # This refuses any number but 0.
        raise DominorankError(_("Revisions count from 1. `dominorank history` lists them."))
    return touched


def _undone(before: Facts, then: Facts, now: Facts) -> dict[FactTable, pl.DataFrame] | None:
    """The register without one revision's rows, or None if any of them has changed since.

    Its rows are independent of each other, unlike a championship's.
    """
    tables = {}
    for table in tables_of(register.KIND):
        both = pl.concat([before.content(table), then.content(table)])
        touched = both.filter(both.is_unique())
        old, new, current = (
            Facts({table: facts[table].join(touched, on=table.key, how="semi", nulls_equal=True)})
            for facts in (before, then, now)
        )
        if not any(current.content(table).equals(side.content(table)) for side in (old, new)):
            return None
        others = now[table].join(touched, on=table.key, how="anti", nulls_equal=True)
        tables[table] = pl.concat([others, old[table]])
    return tables


def _changed_since(store: Store, revision: int, kind: str, document: str) -> DominorankError:
    later = store.history().filter(pl.col("revision") > revision, kind=kind, document=document)
    return DominorankError(
        ngettext(
            "{document} changed again in revision {revisions}, which this would undo too."
            " Revert that one first.",
            "{document} changed again in revisions {revisions}, which this would undo too."
            " Revert the later revisions first, newest first.",
            later.height,
            document=document,
            revisions=", ".join(map(str, later["revision"])),
        )
    )


def withdraw(
    document: str,
    *,
    reason: str | None,
    store: PathLike | None = None,
    rules: Rules = None,
    date: datetime.date | str | None = None,
    athlete: str | None = None,
    category: str | None = None,
    modality: str | None = None,
    check_only: bool = False,
) -> Change:
    """Takes a championship or a challenge week out of every calculation from now on.

    `document` may be a table of the register instead, such as "balances" or "adjustments". Then
    the rows go that have the `date`, `athlete`, `category` and `modality` given.

    >>> from pathlib import Path
    >>> from analytics import take_over
    >>> size = Path("old.csv").write_text("id,name,points\\n7,Ana Gil,822")
    >>> change = take_over("old.csv", date="2024-12-31", federation="VEN")
    >>> withdraw("balances", date="2024-12-31", reason="The wrong list").revision
    2
    """
    given = {
        "date": date and as_date(date),
        "athlete": athlete,
        "category": category and chosen("category", category, CATEGORIES),
        "modality": modality and chosen("modality", modality, MODALITIES),
    }
    which = {column: value for column, value in given.items() if value}

    def plan(target: Store, latest: int) -> Change:
        stored, versions = target.facts(latest), target.versions(latest)
        current = [name for name, version in versions.items() if version and name != _REGISTER]
        named = [name for name in current if document in (name[1], ":".join(name))]
        if document in _WITH_ROWS_TO_WITHDRAW and (which or not named):
            table = _WITH_ROWS_TO_WITHDRAW[document]
            rest = {table: _without(table, stored, which)}
            return Change(stored, [register_change(stored, rest)], rules)
        if which:
            fault = _("A date, athlete, category or modality picks rows of only these: {tables}.")
            raise DominorankError(fault.format(tables=", ".join(_WITH_ROWS_TO_WITHDRAW)))
        if not named:
            raise UnknownNameError("championship", document, (id for _kind, id in current))
        if len(named) > 1:
            choices = either(":".join(name) for name in named)
            fault = _("Several things are called '{document}'. Write {choices}.")
            raise DominorankError(fault.format(document=document, choices=choices))
        [name] = named
        gone = Document(*name, Facts())
        withdrawal = DocumentChange(stored.of_document(*name), gone, Pointer(*name, None))
        return Change(stored, [withdrawal], rules)

    return make_change(store, plan, action="withdraw", reason=reason, check_only=check_only)


def _without(table: FactTable, stored: Facts, which: Mapping[str, object]) -> pl.DataFrame:
    if not which:
        raise DominorankError(_("Say which rows to take out, with --date or --athlete."))
    rows = stored[table].with_row_index()
    going = rows if which.keys() <= set(rows.columns) else rows.clear()
    for column, value in which.items():
        if going.height and column == "athlete" and value not in going[column]:
            # An id that was merged away keeps its rows, so the id that was kept picks them too.
            going = going.filter(pl.col(column).replace(merged_ids(stored)) == value)
        elif going.height:
            going = going.filter(pl.col(column) == value)
    if going.is_empty():
        fault = _("No row of {table} has {values}. `dominorank export register` shows them all.")
        values = ", ".join(f"{column} {value}" for column, value in which.items())
        raise DominorankError(fault.format(table=table.name, values=values))
    return table.conform(rows.join(going, on="index", how="anti", maintain_order="left"))


def refuse_withdrawn(store: Store, latest: int, documents: Iterable[Document]) -> None:
    """Importing a whole archive again must not undo a withdrawal unnoticed."""
    gone = {name for name, version in store.versions(latest).items() if not version} - {_REGISTER}
    problems = []
    for one in (one for one in documents if (one.kind, one.id) in gone):
        history = store.history().filter(kind=one.kind, document=one.id).sort("revision")
        if "withdraw" in history["action"]:
            last = history["revision"][-1]
            fault = _("{id} was withdrawn in revision {revision}.", id=one.id, revision=last)
            cure = _(
                "Leave its files out, or first bring it back with `dominorank revert {revision}`."
            )
            problems.append(Problem(fault, cure.format(revision=last)))
    if problems:
        raise InputError(problems)


def change_made_by(revision: int, *, store: PathLike | None = None, rules: Rules = None) -> Change:
    """What a past revision changed."""
    target = Store(store_path(store))
    touched = _touched_by(target, revision)
    before, after = target.facts(revision - 1), target.facts(revision)
    documents = [
        DocumentChange(before.of_document(*name), Document(*name, after.of_document(*name)))
        for name in touched
    ]
    return Change(before, documents, rules, revision=revision)
