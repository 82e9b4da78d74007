"""What a change would do to rows, places and points, with names in place of ids."""

from collections.abc import Iterator
from datetime import date

import polars as pl

from analytics.desk.controls import Controls, Widget
from analytics.desk.markup import label_for, local
from analytics.facts import register
from analytics.facts.challenge import SERIES_KIND, WEEK_KIND
from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, ENTRIES, EVENTS, KIND
from analytics.facts.document import Facts
from analytics.facts.identity import merged_ids, with_merges
from analytics.importing.change import Change, DocumentChange
from analytics.intake.layouts.forms import local_header
from analytics.language import _, current_language
from analytics.language.catalogue import CODED_COLUMNS, Notice
from analytics.reporting.names.ids import event_titles
from analytics.rulebook.loading import load_rulebook, uses_example_points
from analytics.rules.athlete_details import athletes_as_of
from analytics.rules.ranking.notices import EXAMPLE_POINTS

Names = dict[tuple[str | None, str], str]


def effects(ui: Controls, change: Change) -> Iterator[Widget | None]:
    yield ui.notes("plain", map(_summary, change.documents))
    changed = [one for one in change.documents if one.status != "unchanged"]
    names = {one.after.id: _names(Facts.concat([one.before, one.after.facts])) for one in changed}
    for one in changed:
        if one.status == "new" and one.after.kind == KIND:
            yield _championship(ui, one.after.facts)
        elif one.status == "corrected":
            labels = {
                "where": label_for("where"),
                "what": _("What"),
                "old": _("Was"),
                "new": _("Becomes"),
            }
            yield ui.table(_rows(one, names[one.after.id]), **labels)
    if (renamed := _renamed(change)).height:
        about = _("The ranking shows an athlete's latest name, so these names would change:")
        yield ui.notes("warning", [about])
        yield ui.table(renamed, name=_("Was"), name_after=_("Becomes"))
    kinds = {one.after.kind for one in changed}
    if KIND in kinds:
        places = _named(change.places(every=True), names)
        yield from moves(ui, places, _("Changed places:"), _("No places change."))
    if kinds - {WEEK_KIND, SERIES_KIND}:
        titles = _("Changed ranking points or places:"), _("No ranking points or places change.")
        yield from moves(ui, ranking := change.ranking().drop("athlete"), *titles)
        yield ui.notes("plain", example_points() if ranking.height else ())
    if kinds & {WEEK_KIND, SERIES_KIND}:
        titles = _("Changed challenge places:"), _("No challenge places change.")
        yield from moves(ui, change.series_places(), *titles)


def moves(ui: Controls, rows: pl.DataFrame, title: str, if_empty: str) -> Iterator[Widget]:
    yield ui.text(title if rows.height else if_empty)
    if rows.height:
        yield ui.table(rows.select(column for column in rows if column.count()))


def example_points() -> list[Notice]:
    return [EXAMPLE_POINTS] if uses_example_points(load_rulebook(), date.today()) else []


def document_in_words(kind: str, id: str) -> str:
    """There is one register, and its id is an English word."""
    return _("Register of athletes") if kind == register.KIND else id


def _summary(document: DocumentChange) -> str:
    kind, id = document.after.kind, document.after.id
    if kind != register.KIND:
        return str(document)
    return str(document).replace(_("Register {id}", id=id), document_in_words(kind, id))


def _renamed(change: Change) -> pl.DataFrame:
    """A misspelling that is settled as a known athlete would be published as their name."""
    merges = merged_ids(change.resulting)
    before, after = (
        athletes_as_of(with_merges(facts)).select(pl.col("athlete").replace(merges), "name")
        for facts in (change.stored, change.resulting)
    )
    both = before.join(after, on="athlete", suffix="_after").drop("athlete")
    return both.filter(pl.col("name") != pl.col("name_after")).sort("name")


def column_in_words(name: str) -> str:
    without_header = {"scores": _("Both scores, as in 200-150"), "at_table": _("At the table")}
    return (
        without_header.get(name)
        or local_header(name, current_language()).replace("_", " ").capitalize()
    )


def incidents() -> dict[str, str]:
    return {"absent": _("Absent"), "red": _("Red card"), "sheet_error": _("Error on the sheet")}


def _championship(ui: Controls, facts: Facts) -> Widget:
    counts = {table.name: facts[table].height for table in (EVENTS, ATHLETES)}
    return ui.table(facts[CHAMPIONSHIP].select("name", "level", "start", "end", **counts))


def _names(facts: Facts) -> Names:
    """The keys are (None, athlete), (event, "") and (event, entrant)."""
    athletes = dict(facts[ATHLETES].select("athlete", "name").rows())
    members = facts[ENTRIES].group_by("event", "entrant").agg(pl.col("athlete").unique().sort())
    events = facts[EVENTS].unique("event", keep="last", maintain_order=True)
    return {
        **{(None, id): name for id, name in athletes.items()},
        **{(id, ""): title for id, title in event_titles(events, local()).items()},
        **{
            (event, entrant): " / ".join(athletes.get(id, id) for id in ids)
            for event, entrant, ids in members.rows()
            if len(ids) <= 2
        },
    }


def _name(names: Names, event: str | None, id: str) -> str:
    return names.get((event, id)) or names.get((None, id), id)


def _named(places: pl.DataFrame, names: dict[str, Names]) -> pl.DataFrame:
    rows = [
        (names[held].get((event, ""), event), _name(names[held], event, entrant))
        for held, event, entrant in places.select(KIND, "event", "entrant").rows()
    ]
    named = pl.DataFrame(rows, dict.fromkeys(("event", "name"), pl.String), orient="row")
    several = [KIND] if len(names) > 1 else []
    return (
        places.hstack(named.select("name"))
        .with_columns(named["event"])
        .select(*several, "event", "name", "place_before", "place_after")
    )


def _rows(document: DocumentChange, names: Names) -> pl.DataFrame:
    """A row for each value that changes, and one for each row that comes or goes."""

    def said(column: str, value: object, event: str | None) -> str:
        if column in ("entrant", "athlete"):
            return _name(names, event, str(value))
        if column in CODED_COLUMNS:
            return local().word(CODED_COLUMNS[column], str(value))
        if column == "event":
            return names.get((event, ""), str(value))
        return incidents().get(str(value), "") * (column == "incident") or local().value(value)

    rows = []
    for row in document.rows:
        event = row.row.get("event")
        place = " · ".join(
            f"{column_in_words(key)} {value}" if isinstance(value, int) else said(key, value, event)
            for key, value in row.key.items()
            if value is not None
        )
        cells = [
            (column_in_words(key), *("" if v is None else said(key, v, event) for v in values))
            for key, values in row.cells.items()
        ]
        if row.action != "changed":
            old, new = ("; ".join(f"{c[0]} {c[at]}" for c in cells if c[at]) for at in (1, 2))
            cells = [(_("A row is added") if row.after else _("A row is removed"), old, new)]
        rows += [(place, *cell) for cell in cells]
    return pl.DataFrame(rows, ["where", "what", "old", "new"], orient="row")
