"""One championship, from its sheets to checked facts."""

import polars as pl

from analytics.facts import championship as declared
from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, ENTRIES, EVENTS, PLACES, RESULTS
from analytics.facts.committee import SUBSTITUTIONS
from analytics.facts.document import Document, Facts
from analytics.facts.table import Kind, Table
from analytics.intake.checks import committee, entries
from analytics.intake.checks.own_figures import compare_matches, compare_places
from analytics.intake.checks.scores import with_penalty_points
from analytics.intake.checks.seating import checked_tables
from analytics.intake.context import Intake
from analytics.intake.layouts import pairs, places
from analytics.intake.layouts.championship_sheets import OWN_TABLES, Sheets
from analytics.intake.layouts.forms import ATHLETE_LIST, FINAL_TABLE, layout_of
from analytics.intake.layouts.played_under import rules_beside
from analytics.intake.layouts.programme import Programme, checked_id
from analytics.intake.layouts.results import finished
from analytics.intake.layouts.roster import Roster, roster_of
from analytics.intake.layouts.tables import conformed
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.played_under import recording

_READ_APART = (CHAMPIONSHIP, EVENTS, ATHLETES, RESULTS, PLACES)


def read_championship(sheets: Sheets, rules: ClassificationRules) -> tuple[Document, list[str]]:
    """The document, which is sound only if no problem was recorded, and its provisional ids."""
    intake = sheets.intake
    about, events = (_required(table, sheets) for table in (CHAMPIONSHIP, EVENTS))
    name = checked_id(about, intake)
    programme = Programme.of(events, name)
    listed = sheets.rows(ATHLETES, ATHLETE_LIST)
    roster = roster_of(listed[0], intake) if listed else Roster()
    seats = sheets.seats(programme)
    facts = Facts({CHAMPIONSHIP: about, EVENTS: programme.events})
    facts = _with_lists(facts, sheets, programme, roster, seats)
    facts, roster = _with_places(facts, sheets, programme, roster)
    facts, results = _with_results(facts, seats, roster, intake)
    facts = _owned(Facts({**facts.tables, ATHLETES: roster.rows}), name)
    _check(facts, roster, sheets)
    own_rules = rules_beside(sheets.path, sheets.parts, intake)
    if not intake.problems:
        compare_matches(results, programme.events, own_rules or rules, intake)
        compare_places(facts, own_rules or rules, intake)
    facts = recording(facts, own_rules) if own_rules else facts
    return Document(declared.KIND, name, facts, intake.take_sources()), roster.provisional


def _required(table: Table, sheets: Sheets) -> pl.DataFrame:
    rows = conformed(sheets.rows(table, layout_of(table)), table, sheets.intake)
    if rows.is_empty():
        sheets.require(table)
    return rows


def _with_lists(
    facts: Facts, sheets: Sheets, programme: Programme, roster: Roster, seats: pl.DataFrame
) -> Facts:
    """Adds the entries and the committee's tables."""
    tables, intake = dict(facts.tables), sheets.intake
    for table in (table for table in OWN_TABLES if table not in _READ_APART):
        frames = _rows(table, sheets, programme, roster)
        if table is ENTRIES:
            given = map(ENTRIES.conform, frames)
            frames = [
                entries.with_entrants(rows, seats, programme.events, intake) for rows in given
            ]
        if frames:
            tables[table] = conformed(frames, table, intake)
    return committee.with_void_rounds(Facts(tables), intake)


def _rows(table: Table, sheets: Sheets, programme: Programme, roster: Roster) -> list[pl.DataFrame]:
    """A table's rows, with ids wherever it gave an athlete's name."""
    if "event" in table.schema:
        optional = ("event", "entrant") if table is ENTRIES else ("event",)
        frames = sheets.event_rows(table, layout_of(table, optional), programme)
    else:
        frames = sheets.rows(table, layout_of(table))
    return [
        rows.with_columns(
            pl.col(name).replace(roster.ids_for_names(rows[name]))
            for name in _athlete_columns(table)
        )
        for rows in frames
    ]


def _athlete_columns(table: Table) -> list[str]:
    return [column.name for column in table.columns if column.kind is Kind.ATHLETE]


def _with_places(
    facts: Facts, sheets: Sheets, programme: Programme, roster: Roster
) -> tuple[Facts, Roster]:
    intake, frames = sheets.intake, sheets.event_rows(PLACES, FINAL_TABLE, programme)
    if not frames:
        return facts, roster
    rows = pl.concat(map(places.shaped, frames), how="diagonal")
    final = places.final_tables(rows, facts, roster, intake)
    is_team = pl.col("modality").eq_missing("teams")
    named = entries.with_units_for_names(
        final.places.filter(~is_team), facts[ENTRIES], final.roster
    )
    published = conformed([named, final.places.filter(is_team)], PLACES, intake)
    places.check_places(published, programme.events, intake)
    intake.refuse_rows(
        final.roster.rows.slice(roster.rows.height).filter(pl.col("federation").is_null()),
        "'{name}' has no federation.",
        "Give it in a column 'federation' or 'País', or list them among the athletes.",
    )
    unlisted = final.entries.join(facts[ENTRIES], on=["event", "athlete"], how="anti")
    members = pl.concat([facts[ENTRIES], conformed([unlisted], ENTRIES, intake)])
    return facts.replacing(PLACES, published).replacing(ENTRIES, members), final.roster


def _with_results(
    facts: Facts, seats: pl.DataFrame, roster: Roster, intake: Intake
) -> tuple[Facts, pl.DataFrame]:
    if seats.is_empty():
        return facts, seats
    listed, events = facts[ENTRIES], facts[EVENTS]
    seats = with_penalty_points(checked_tables(seats, intake), events)
    seats = entries.with_units_for_names(seats, listed, roster)
    facts = committee.with_cards_of_results(facts, _cards(seats, listed, roster, intake))
    members = entries.members_of(listed, facts[SUBSTITUTIONS])
    seats, implied = pairs.as_pairs(seats, _played_in_pairs(facts, seats), members, intake)
    if implied.height:
        facts = facts.replacing(ENTRIES, pl.concat([listed, ENTRIES.conform(implied)]))
    results = finished(seats, events, intake)
    return facts.replacing(RESULTS, results), results


def _played_in_pairs(facts: Facts, seats: pl.DataFrame) -> set[str]:
    """Pairs events, and teams events whose entries or results show fixed pairs."""
    events = facts[EVENTS]
    in_pairs, teams = (set(events.filter(modality=m)["event"]) for m in ("pairs", "teams"))
    if not teams:
        return in_pairs
    substitutes = facts[SUBSTITUTIONS].select("event", athlete="substitute")
    starters = facts[ENTRIES].join(substitutes, on=substitutes.columns, how="anti")
    coupled = set(starters.filter(pl.len().over("event", "entrant") > 1)["event"])
    shown = {event for event in teams if pairs.shows_pairs(seats.filter(event=event))}
    return in_pairs | (teams & coupled) | shown


def _cards(
    seats: pl.DataFrame, listed: pl.DataFrame, roster: Roster, intake: Intake
) -> pl.DataFrame:
    if "card" not in seats:
        return pl.DataFrame()
    units = listed.group_by("event", "entrant").agg(pl.first("athlete"), members=pl.len())
    cards = seats.drop_nulls("card").join(units, on=["event", "entrant"], how="left")
    of_pair = pl.col("members").fill_null(1) > 1
    intake.warn_rows(
        cards.filter(of_pair),
        "The {card} card of '{entrant}' does not say which athlete had it, and is not recorded.",
        "Add it to the cards.",
    )
    return cards.filter(~of_pair).with_columns(athlete=pl.coalesce("athlete", "entrant"))


def _owned(facts: Facts, name: str) -> Facts:
    owner = pl.lit(name).alias(declared.KIND)
    return Facts(
        {table: rows.with_columns(owner) for table, rows in facts.tables.items() if rows.height}
    )


def _check(facts: Facts, roster: Roster, sheets: Sheets) -> None:
    intake, events = sheets.intake, facts[EVENTS]
    needs_athletes = facts[RESULTS].height or facts[ENTRIES].height or not facts[PLACES].height
    if not roster.ids and needs_athletes:
        sheets.require(ATHLETES)
    else:
        for table in facts.tables.keys() - {ATHLETES}:
            for name in _athlete_columns(table):
                roster.refuse_unknown(facts[table], name, intake)
        entries.check_entrants(facts, events, roster, intake)
    entries.check_teams(facts, events, intake)
    committee.check_committee(facts, intake)
    if start := facts[CHAMPIONSHIP]["start"].first():
        intake.refuse_rows(
            roster.rows.filter(pl.col("birth_date") > start),
            "'{name}' was born on {birth_date}, after the championship started.",
            "Correct the date, with all four digits of its year.",
        )
