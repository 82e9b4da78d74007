"""From users' files to a new revision of the store: all of them, or none."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from analytics.errors import InputError, all_or_problems
from analytics.facts import register
from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, KIND
from analytics.facts.document import Document, Facts
from analytics.importing.change import Change, DocumentChange, document_in
from analytics.importing.committing import make_change, refuse_double_entries
from analytics.importing.inheritance import carried_over
from analytics.importing.matching import Chooser, Matcher
from analytics.importing.undoing import refuse_withdrawn
from analytics.importing.warnings import doubts
from analytics.intake.challenge import is_challenge, read_challenge
from analytics.intake.layouts.tables import holds_table
from analytics.intake.options import ReadOptions
from analytics.intake.reading import Reading, read_championships
from analytics.rulebook.loading import Rules, as_rulebook
from analytics.store.location import PathLike, store_path
from analytics.store.store import Store


def import_files(
    paths: PathLike | Iterable[PathLike],
    *,
    store: PathLike | None = None,
    rules: Rules = None,
    reason: str | None = None,
    options: ReadOptions | None = None,
    same: Mapping[str, str] | None = None,
    choose: Chooser | None = None,
    check_only: bool = False,
) -> Change:
    """Stores the championships, challenge weeks or register tables in `paths`.

    A correction needs a `reason`. `same` gives the id, or "new", for a name that came with no id
    and could be someone known; `choose` is asked about any other such name. With `check_only`,
    nothing is stored and the result tells what would change.
    """
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    reading = _read([Path(path) for path in given], rules, options or ReadOptions())
    target = Store(store_path(store))

    def plan(latest: int) -> Change:
        refuse_withdrawn(target, latest, reading.documents)
        stored = target.facts(latest)
        documents = [carried_over(one, stored, rules) for one in reading.documents]
        known = Facts.concat([stored, *(one.facts for one in documents if one.kind != KIND)])
        matcher = Matcher(known, used_ids=_ids(stored, documents), same=same or {}, choose=choose)
        identified = [
            matcher.identify(one, reading.unidentified.get(one.id, ())) if one.kind == KIND else one
            for one in sorted(documents, key=partial(_turn, reading))
        ]
        if problems := [*matcher.problems, *matcher.unused_answers()]:
            raise InputError(problems)
        changes = [DocumentChange(document_in(stored, one.kind, one.id), one) for one in identified]
        change = Change(stored, changes, rules)
        warnings = [*reading.warnings, *matcher.warnings, *doubts(change)]
        return replace(change, warnings=warnings)

    if check_only:
        change = plan(target.revision())
        refuse_double_entries(change.resulting)
        return change
    return make_change(target, plan, action="import", reason=reason)


def is_importable(path: Path, options: ReadOptions) -> bool:
    """Whether `path` is meant for the store, rather than being a loose results file."""
    places = [path, *(inner for inner in path.glob("*") if inner.is_dir())]
    tables = (CHAMPIONSHIP, *register.TABLES)
    return is_challenge(path, options) or any(
        holds_table(p, t, options) for p in places for t in tables
    )


def _read(paths: Sequence[Path], rules: Rules, options: ReadOptions) -> Reading:
    series = [path for path in paths if is_challenge(path, options)]
    readers = []
    if others := [path for path in paths if path not in series]:
        classification = as_rulebook(rules).classification
        readers.append(partial(read_championships, others, rules=classification, options=options))
    if series:
        rulebook = as_rulebook(rules, "dcs")
        readers.append(partial(read_challenge, series, rulebook=rulebook, options=options))
    readings = all_or_problems(readers)
    return Reading(
        [document for reading in readings for document in reading.documents],
        [warning for reading in readings for warning in reading.warnings],
        {id: ids for reading in readings for id, ids in reading.unidentified.items()},
    )


def _ids(stored: Facts, documents: Iterable[Document]) -> set[str]:
    everything = Facts.concat([stored, *(document.facts for document in documents)])
    return set(everything[ATHLETES]["athlete"])


def _turn(reading: Reading, document: Document) -> tuple[bool, str, str]:
    """Championships with ids go first, since names are matched to them; then by date."""
    end = max(document.facts[CHAMPIONSHIP]["end"], default="")
    return bool(reading.unidentified.get(document.id)), str(end), document.id
