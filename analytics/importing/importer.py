"""From users' files to a new revision of the store: all of them, or none."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from analytics.errors import DominorankError, InputError, Problem, UnknownNameError, all_or_problems
from analytics.facts import register
from analytics.facts.championship import CHAMPIONSHIP, EVENTS, KIND
from analytics.facts.document import Document, Facts
from analytics.facts.identity import with_new_ids
from analytics.facts.register import ALIASES, MERGES
from analytics.facts.table import Kind
from analytics.importing.athletes import as_merges
from analytics.importing.change import Change, DocumentChange, make_change
from analytics.importing.import_warnings import doubts
from analytics.importing.inheritance import carried_over
from analytics.importing.matching import Chooser, Matcher
from analytics.importing.register import with_balances_identified, with_known_athletes
from analytics.importing.undoing import refuse_withdrawn
from analytics.intake.challenge.documents import is_challenge, read_challenge
from analytics.intake.context import Reading, quoted
from analytics.intake.layouts.tables import holds_table
from analytics.intake.options import ReadOptions
from analytics.intake.reading import read_championships
from analytics.intake.rounds import championship_of, read_round
from analytics.language import _
from analytics.rulebook.loading import Rules, as_rulebook
from analytics.rules.classification import recorded
from analytics.rules.people import Listing, People
from analytics.shipped import PathLike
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
    into: str | None = None,
    round: int | None = None,
) -> Change:
    """Stores the championships, challenge weeks, register tables or score sheets in `paths`.

    A correction needs a `reason`. `same` gives the id, or "new", for a name that could be someone
    known; `choose` is asked about any other such name that has no id. With `check_only`, nothing
    is stored until the result's `commit` is called.

    `into`, as CHAMPIONSHIP or CHAMPIONSHIP/EVENT, adds sheets of results to what is stored, and
    `round` is for a sheet that names none. A score sheet from `pair` needs neither.

    >>> rows = "date,athlete,name,federation,points\\n2024-12-31,7,Ana Gil,VEN,822"
    >>> size = Path("balances.csv").write_text(rows)
    >>> import_files("balances.csv").revision
    1
    """
    given = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    options = options or ReadOptions()
    sheets = {path: target for path in given if (target := into or championship_of(path, options))}
    if round is not None and len(sheets) != 1:
        raise DominorankError(_("--round is for one sheet of results. Give its event with --into."))
    whole = _read([path for path in given if path not in sheets], rules, options)

    def plan(target: Store, latest: int) -> Change:
        refuse_withdrawn(target, latest, whole.documents)
        stored, reading = target.facts(latest), whole
        for path, event in sheets.items():
            reading = _with_round(reading, stored, path, event, round, options)
        matcher = matcher_for(target, stored, reading.documents, same, choose)
        in_turn = sorted(reading.documents, key=_turn)
        documents = [_identified(one, matcher) for one in in_turn]
        return change_of(documents, reading.warnings, stored, matcher, rules)

    return make_change(store, plan, action="import", reason=reason, check_only=check_only)


def matcher_for(
    store: Store,
    stored: Facts,
    incoming: Sequence[Document],
    same: Mapping[str, str] | None,
    choose: Chooser | None,
) -> Matcher:
    new = Facts.concat(document.facts for document in incoming)
    used_ids = store.athlete_ids().union(
        *(
            new[table][name].unique()
            for table in new.tables
            for name in table.columns_of(Kind.ATHLETE)
        )
    )
    people = People(Facts.concat([stored, Facts({ALIASES: new[ALIASES]})]))
    return Matcher(people, used_ids=used_ids, same=same, choose=choose)


def _identified(document: Document, matcher: Matcher) -> Document:
    facts, unidentified = document.facts, document.unidentified
    if document.kind == KIND:
        facts = with_new_ids(facts, matcher.identify(Listing.all_in(facts), unidentified))
    elif document.kind == register.KIND:
        facts = with_balances_identified(facts, matcher, unidentified)
    return replace(document, facts=facts, unidentified=())


def change_of(
    incoming: Sequence[Document],
    warnings: Sequence[Problem],
    stored: Facts,
    matcher: Matcher,
    rules: Rules,
) -> Change:
    """What storing `incoming` would do, once `matcher` has given its athletes their ids."""
    documents = list(incoming)
    merges = matcher.merges()
    matcher.raise_problems()
    if merges and all(one.kind != register.KIND for one in documents):
        documents.append(Document(register.KIND, register.ID, Facts()))
    changes = []
    for one in documents:
        if one.kind == register.KIND:
            known = with_known_athletes(one.facts, matcher.people)
            one = replace(one, facts=known.replacing(MERGES, as_merges(merges)))
        before = stored.of_document(one.kind, one.id)
        changes.append(DocumentChange(before, carried_over(one, stored, rules)))
    change = Change(stored, changes, rules)
    questions = matcher.doubt_newcomers(change.resulting)
    warnings = [*warnings, *matcher.warnings, *doubts(change)]
    return replace(change, warnings=warnings, questions=questions)


def is_importable(path: Path, options: ReadOptions) -> bool:
    """Whether `path` is meant for the store, rather than being a loose results file."""
    places = [path, *(inner for inner in path.glob("*") if inner.is_dir())]
    tables = (CHAMPIONSHIP, *register.TABLES)
    return bool(is_challenge(path, options) or championship_of(path, options)) or any(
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
    )


def _with_round(
    reading: Reading, stored: Facts, path: Path, into: str, round: int | None, options: ReadOptions
) -> Reading:
    """`reading` with a sheet added to its championship, which an earlier file may have changed."""
    id, _slash, event = into.partition("/")
    documents = {(one.kind, one.id): one for one in reading.documents}
    earlier = documents.get((KIND, id)) or Document(KIND, id, stored.of_document(KIND, id))
    if earlier.facts[CHAMPIONSHIP].is_empty():
        raise UnknownNameError("championship", id, stored[CHAMPIONSHIP][KIND])
    if event and event not in (events := earlier.facts[EVENTS]["event"]):
        raise UnknownNameError("event", into, (f"{id}/{other}" for other in events))
    if (named := championship_of(path, options)) not in (None, id):
        fault = _("This sheet is of '{named}', not of '{id}'.", named=quoted(named), id=id)
        raise InputError([Problem(fault, _("Check that it is the right file."), str(path))])
    rules = recorded(earlier.facts).get(id) or as_rulebook(None).classification
    options = replace(options, event=event or options.event)
    added = read_round(path, earlier, round=round, rules=rules, options=options)
    [later] = added.documents
    documents[KIND, id] = replace(later, sources=tuple({*earlier.sources, *later.sources}))
    return Reading(list(documents.values()), [*reading.warnings, *added.warnings])


def _turn(document: Document) -> tuple[bool, str, str]:
    """Documents with ids go first, since names are matched to them. Then they go by date."""
    end = max(document.facts[CHAMPIONSHIP]["end"], default="")
    return bool(document.unidentified), str(end), document.id
