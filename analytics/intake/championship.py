"""One championship, from its sheets to checked facts."""

from dataclasses import replace
from itertools import islice, product

import polars as pl

from analytics.errors import Problem
from analytics.facts import championship as declared
from analytics.facts.championship import ATHLETES, CHAMPIONSHIP, ENTRIES, EVENTS, PLACES, RESULTS
from analytics.facts.committee import SUBSTITUTIONS, WITHDRAWALS
from analytics.facts.document import Document, Facts
from analytics.facts.table import FactTable, Kind
from analytics.intake.cells.words import fold
from analytics.intake.checks import committee, entries
from analytics.intake.checks.own_figures import compare_matches, compare_places
from analytics.intake.checks.scores import with_penalty_points
from analytics.intake.checks.seating import checked_tables
from analytics.intake.context import Intake, SheetProblem, quoted
from analytics.intake.layouts import pairs, places
from analytics.intake.layouts.championship_sheets import OWN_TABLES, ChampionshipFiles, rules_beside
from analytics.intake.layouts.columns import rename_to
from analytics.intake.layouts.entries import (
    in_one_order,
    members_of,
    one_row_a_member,
    with_entrants,
    with_pairs_for_members,
    with_units_for_names,
)
from analytics.intake.layouts.programme import Programme, checked_id
from analytics.intake.layouts.results import finished
from analytics.intake.layouts.roster import Roster, roster_of
from analytics.intake.layouts.tables import conformed
from analytics.language import _
from analytics.rulebook.classification import ClassificationRules
from analytics.rules.classification import recording

_MOST_TRIALS = 3
_READ_APART = (CHAMPIONSHIP, EVENTS, ATHLETES, RESULTS, PLACES)


def read_championship(
    files: ChampionshipFiles, rules: ClassificationRules
) -> tuple[Document, list[str]]:
    """The document, which is sound only if no problem was recorded, and its provisional ids."""
    intake = files.intake
    problems, warnings = len(intake.problems), len(intake.warnings)
    result = _read(files, rules)
    if found := intake.problems[problems:]:
        intake.problems[problems:] = _root_causes(found, intake.warnings[warnings:], files, rules)
    return result


def _root_causes(
    problems: list[Problem],
    warnings: list[Problem],
    files: ChampionshipFiles,
    rules: ClassificationRules,
) -> list[Problem]:
    """One unknown header can make every row look wrong. If a trial shows it, that is told."""
    guesses = (
        (doubt, header, name)
        for doubt in warnings
        if isinstance(doubt, SheetProblem)
        for header, name in product(doubt.headers, doubt.usual)
    )
    for doubt, header, name in islice(guesses, _MOST_TRIALS):
        trial = Intake(files.intake.options)
        trial.saved_headers = {**files.intake.saved_headers, fold(header) or header: name}
        _read(ChampionshipFiles(files.path, files.sheets, trial), rules)
        if len(trial.problems) < len(problems):
            fault = _("The column '{header}' is not known, and is needed.", header=quoted(header))
            return [replace(doubt, fault=fault, cure=rename_to(header, name)), *trial.problems]
    return problems


def _read(files: ChampionshipFiles, rules: ClassificationRules) -> tuple[Document, list[str]]:
    intake = files.intake
    about, events = (_required(table, files) for table in (CHAMPIONSHIP, EVENTS))
    name = checked_id(about, intake)
    programme = Programme.of(events, name)
    listed = files.rows(ATHLETES)
    roster = roster_of(listed[0], intake) if listed else Roster()
    seats = files.seats(programme, roster)
    facts = Facts({CHAMPIONSHIP: about, EVENTS: programme.events})
    facts = _with_lists(facts, files, programme, roster, seats)
    facts, roster = _with_places(facts, files, programme, roster)
    own_rules = rules_beside(files)
    facts = with_results(facts, seats, roster, own_rules or rules, intake)
    if WITHDRAWALS in facts.tables:
        facts = _with_entrants_for_names(facts, WITHDRAWALS, roster, intake)
    facts = checked(facts.replacing(ATHLETES, roster.rows), name, roster, files)
    if not intake.problems:
        compare_places(facts, own_rules or rules, intake)
    facts = recording(facts, own_rules) if own_rules else facts
    return Document(declared.KIND, name, facts, intake.take_sources()), roster.provisional


def _required(table: FactTable, files: ChampionshipFiles) -> pl.DataFrame:
    rows = conformed(files.rows(table), table, files.intake)
    if rows.is_empty():
        files.require(table)
    return rows


def _with_lists(
    facts: Facts,
    files: ChampionshipFiles,
    programme: Programme,
    roster: Roster,
    seats: pl.DataFrame,
) -> Facts:
    """Adds the entries and the committee's tables."""
    tables, intake = dict(facts.tables), files.intake
    for table in (table for table in OWN_TABLES if table not in _READ_APART):
        if table is ENTRIES:
            frames = [
                with_entrants(
                    one_row_a_member(rows, programme.events, roster, intake),
                    seats,
                    programme.events,
                    intake,
                )
                for rows in files.event_rows(ENTRIES, programme)
            ]
        else:
            frames = _rows(table, files, programme, roster)
        if frames:
            tables[table] = conformed(frames, table, intake)
    return committee.with_void_rounds(Facts(tables), intake)


def _rows(
    table: FactTable, files: ChampionshipFiles, programme: Programme, roster: Roster
) -> list[pl.DataFrame]:
    """A table's rows, with ids wherever it gave an athlete's name."""
    frames = files.event_rows(table, programme) if "event" in table.schema else files.rows(table)
    return [
        rows.with_columns(
            pl.col(name).replace(roster.ids_for_names(rows[name]))
            for name in _athlete_columns(table)
        )
        for rows in frames
    ]


def _athlete_columns(table: FactTable) -> list[str]:
    return [column.name for column in table.columns if column.kind is Kind.ATHLETE]


def _with_places(
    facts: Facts, files: ChampionshipFiles, programme: Programme, roster: Roster
) -> tuple[Facts, Roster]:
    intake, frames = files.intake, files.event_rows(PLACES, programme)
    if not frames:
        return facts, roster
    rows = pl.concat(map(places.shaped, frames), how="diagonal")
    final = places.final_tables(rows, facts, roster, intake)
    is_team = pl.col("modality").eq_missing("teams")
    named = with_units_for_names(final.places.filter(~is_team), facts[ENTRIES], final.roster)
    unlisted = final.entries.join(facts[ENTRIES], on=["event", "athlete"], how="anti")
    members = pl.concat([facts[ENTRIES], conformed([unlisted], ENTRIES, intake)])
    facts, named = _with_pairs(facts.replacing(ENTRIES, members), named, final.roster, intake)
    published = conformed([named, final.places.filter(is_team)], PLACES, intake)
    places.check_places(published, programme.events, intake)
    intake.refuse_rows(
        final.roster.rows.slice(roster.rows.height).filter(pl.col("federation").is_null()),
        _("'{name}' has no federation."),
        _("Give it in a column 'federation' or 'País', or list them among the athletes."),
    )
    return facts.replacing(PLACES, published), final.roster


def with_results(
    facts: Facts, seats: pl.DataFrame, roster: Roster, rules: ClassificationRules, intake: Intake
) -> Facts:
    """`facts` with these seats as its results, and with the entries and cards that they imply."""
    if seats.is_empty():
        return facts
    events = facts[EVENTS]
    seats = with_penalty_points(checked_tables(seats, intake), events)
    seats = with_units_for_names(seats, facts[ENTRIES], roster)
    entries.check_names_beside_ids(seats, facts[ENTRIES], roster, intake)
    facts, seats = _with_pairs(facts, in_one_order(seats, facts[ENTRIES], intake), roster, intake)
    listed = facts[ENTRIES]
    facts = committee.with_cards_of_results(facts, _cards(seats, listed, intake))
    members = members_of(listed, facts[SUBSTITUTIONS])
    seats, implied = pairs.as_pairs(seats, _played_in_pairs(facts, seats), members, intake)
    if implied.height:
        facts = facts.replacing(ENTRIES, pl.concat([listed, ENTRIES.conform(implied)]))
    results = finished(seats, events, rules, intake)
    if not intake.problems:
        compare_matches(results, events, rules, intake)
    return facts.replacing(RESULTS, results)


def _with_pairs(
    facts: Facts, rows: pl.DataFrame, roster: Roster, intake: Intake
) -> tuple[Facts, pl.DataFrame]:
    """Reads a pair that is written as its members, and enters it if it was not entered."""
    members = members_of(facts[ENTRIES], facts[SUBSTITUTIONS])
    rows, implied = with_pairs_for_members(rows, members, facts[EVENTS], roster, intake)
    if implied.height:
        facts = facts.replacing(ENTRIES, pl.concat([facts[ENTRIES], implied]))
    return facts, rows


def _with_entrants_for_names(
    facts: Facts, table: FactTable, roster: Roster, intake: Intake
) -> Facts:
    rows = with_units_for_names(facts[table], facts[ENTRIES], roster)
    # Only an entrant that exists can be meant here, so no entry is added.
    rows = _with_pairs(facts, rows, roster, intake)[1]
    return facts.replacing(table, conformed([rows], table, intake))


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


def _cards(seats: pl.DataFrame, listed: pl.DataFrame, intake: Intake) -> pl.DataFrame:
    if "card" not in seats:
        return pl.DataFrame()
    units = listed.group_by("event", "entrant").agg(pl.first("athlete"), members=pl.len())
    cards = seats.drop_nulls("card").join(units, on=["event", "entrant"], how="left")
    of_pair = pl.col("members").fill_null(1) > 1
    intake.warn_rows(
        cards.filter(of_pair),
        _("The card of '{entrant}' does not say which athlete had it, and is not recorded."),
        _("Add it to the cards."),
    )
    return cards.filter(~of_pair).with_columns(athlete=pl.coalesce("athlete", "entrant"))


def checked(facts: Facts, name: str, roster: Roster, files: ChampionshipFiles) -> Facts:
    """`facts` as those of the championship `name`, with each table checked against the others."""
    owner = pl.lit(name).alias(declared.KIND)
    facts = Facts({t: rows.with_columns(owner) for t, rows in facts.tables.items() if rows.height})
    if not files.intake.lacks_a_sheet:
        _check(facts, roster, files)
    return facts


def _check(facts: Facts, roster: Roster, files: ChampionshipFiles) -> None:
    intake, events = files.intake, facts[EVENTS]
    needs_athletes = facts[RESULTS].height or facts[ENTRIES].height or not facts[PLACES].height
    if not roster.ids and needs_athletes:
        files.require(ATHLETES)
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
            _("'{name}' was born on {birth_date}, after the championship started."),
            _("Correct the date, with all four digits of its year."),
        )
